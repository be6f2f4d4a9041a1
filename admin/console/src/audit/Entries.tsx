import type { AuditEntry } from "../api/types";
import { t } from "../i18n/language";
import { moment } from "../i18n/time";
import { withoutBidi } from "../inbox/customer";
import { Badge, dotted, type Tone } from "../ui/basics";
import { credentialName, kindName } from "./kinds";

const TONES: Record<string, Tone> = {
  approved: "good",
  draft_blocked: "bad",
  sent_outside: "bad",
  sign_in_failed: "bad",
  erased: "warn",
  recalled: "warn",
  checkpoint: "info",
};
const OF_A_SEND = [
  "approved",
  "recalled",
  "send_attempted",
  "send_outcome",
  "status_received",
  "outcome_settled",
];
const LONGEST_GIST = 32;

export const credentialOf = ({ credential }: NonNullable<AuditEntry["by"]>) =>
  `${credentialName(credential.kind)} #${credential.id}`;

/** The short details, without digests and times. */
const gistOf = ({ details }: AuditEntry) =>
  Object.entries(details)
    .filter(
      ([, value]) =>
        (typeof value === "string" && value && value.length < LONGEST_GIST) || typeof value === "number",
    )
    .filter(([name]) => !/^sent$|_at$/.test(name))
    .map(([name, value]) => `${name} ${String(value)}`);

function Row({ entry, linked }: { entry: AuditEntry; linked: boolean }) {
  const { seq, kind, by, conversation, details } = entry;
  return (
    <tr>
      <td class="when">
        {moment(entry.at)} <div class="hint">#{seq}</div>
      </td>
      <td>
        <Badge tone={TONES[kind]}>{kindName(kind)}</Badge>{" "}
        {linked && OF_A_SEND.includes(kind) && typeof details.message === "number" && (
          <a href={`#/story/${details.message}`}>{t("Story", "来龙去脉")}</a>
        )}
        <details>
          <summary>{dotted(...gistOf(entry)) || t("Details", "详情")}</summary>
          <code class="text">{JSON.stringify({ ...details, hash: entry.hash }, null, 1)}</code>
        </details>
      </td>
      <td>
        {by ? by.name : <span class="hint">{t("Software", "系统")}</span>}
        {by && (
          <div class="hint">
            <a href={`#/audit?credential=${by.credential.id}`}>{credentialOf(by)}</a>
          </div>
        )}
      </td>
      {linked && (
        <td>
          {conversation && (
            <a href={`#/conversations/${conversation}`}>
              {withoutBidi(entry.customer ?? `#${conversation}`)}
            </a>
          )}
          <div class="hint">{entry.channel}</div>
        </td>
      )}
    </tr>
  );
}

/** With `linked`, each entry names its customer and leads to its story. */
export const Entries = ({ entries, linked = false }: { entries: AuditEntry[]; linked?: boolean }) => (
  <table class="log">
    <thead>
      <tr>
        <th>{t("When", "时间")}</th>
        <th>{t("What", "事件")}</th>
        <th>{t("Who", "操作人")}</th>
        {linked && <th>{t("Customer", "客户")}</th>}
      </tr>
    </thead>
    <tbody>
      {entries.map((entry) => (
        <Row key={entry.seq} entry={entry} linked={linked} />
      ))}
    </tbody>
  </table>
);
