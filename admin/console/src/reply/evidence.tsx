// What a draft says and rests on, as shown to an approver and to an auditor.
import { type ArrayChange, diffArrays } from "diff";

import type { Draft, Finding, Source } from "../api/types";
import { findingText, sourceTypeName } from "../i18n/labels";
import { labels, t } from "../i18n/language";
import { day } from "../i18n/time";
import { withoutBidi } from "../inbox/customer";
import { dotted, Text } from "../ui/basics";

const MOST_EDITS = 400;

export function DraftText({ draft: { parts, sources } }: { draft: Draft }) {
  return (
    <div class="text draft-text" dir="auto">
      {parts.map(({ text, figure, source }) => {
        if (!figure) return text;
        const support = source === null ? undefined : sources[source];
        const title = support
          ? t(`Supported by ${support.id}`, `依据：${support.id}`)
          : t("No source", "没有来源");
        return (
          <mark class={support ? "good" : "warn"} title={title}>
            {text}
          </mark>
        );
      })}
    </div>
  );
}

/** Words, except in Chinese, which has no spaces and is compared by character. */
const tokens = (text: string) => text.match(/(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}])+|./gsu) ?? [];

/** A space that two changes happen to share would otherwise cut a changed phrase in pieces. */
function phrases(changes: ArrayChange<string>[]) {
  let last = { same: "", removed: "", added: "" };
  const all = [last];
  changes.forEach(({ added, removed, value }, index) => {
    const text = value.join("");
    const joins = !added && !removed && text === " " && index > 0 && index < changes.length - 1;
    if (removed || joins) last.removed += text;
    if (added || joins) last.added += text;
    if (!added && !removed && !joins) all.push((last = { same: text, removed: "", added: "" }));
  });
  return all;
}

export function Difference({ from, to }: { from: string; to: string }) {
  const changes = diffArrays(tokens(from), tokens(to), { maxEditLength: MOST_EDITS });
  const kept =
    changes
      ?.flatMap(({ added, removed, value }) => (added || removed ? [] : value))
      .join("")
      .trim().length ?? 0;
  // A rewrite that shares only stray words reads better whole.
  const rewritten = !changes || kept < Math.min(from.length, to.length) / 2;
  return (
    <div class="text difference" dir="auto">
      {rewritten ? (
        <>
          <del>{from}</del> <ins>{to}</ins>
        </>
      ) : (
        phrases(changes).map(({ same, removed, added }) => (
          <>
            {same}
            {removed && <del>{removed}</del>}
            {added && <ins>{added}</ins>}
          </>
        ))
      )}
    </div>
  );
}

export const Findings = ({ findings }: { findings: Finding[] }) => (
  <ul class="findings">
    {findings.map(({ kind, text }) => (
      <li>
        <strong>“{withoutBidi(text)}”</strong> {findingText(kind)}
      </li>
    ))}
  </ul>
);

export function datesOf({ checked, valid_until }: { checked?: string; valid_until?: string }) {
  // A plain date has no zone to convert from.
  const shown = (date: string) => (date.includes("T") ? day(date) : date);
  return dotted(
    checked ? t(`checked ${shown(checked)}`, `核对于 ${shown(checked)}`) : t("no check date", "无核对日期"),
    valid_until && t(`valid until ${shown(valid_until)}`, `有效期至 ${shown(valid_until)}`),
  );
}

export function Sources({
  sources,
  parts = [],
  open,
}: {
  sources: Source[];
  parts?: Draft["parts"];
  open?: boolean;
}) {
  const figuresFrom = (index: number) => [
    ...new Set(parts.filter(({ source }) => source === index).map(({ text }) => text)),
  ];
  return (
    <>
      {sources.map((source, index) => (
        <details key={source.ref} class="source" open={open}>
          <summary>
            <strong>{dotted(sourceTypeName(source.type), source.title || source.id)}</strong>{" "}
            {source.type !== "rate" && <span class="hint">{datesOf(source)}</span>}
            {figuresFrom(index).map((figure) => (
              <mark class="good">{figure}</mark>
            ))}
          </summary>
          <Text>{source.text}</Text>
        </details>
      ))}
    </>
  );
}

const runName = labels({
  timeout: ["The model was too slow.", "模型响应超时。"],
  late: ["The model answered too late.", "模型回答得太晚。"],
  declined: ["The model found no answer in the knowledge.", "模型在知识库中没有找到答案。"],
  blocked: ["The model's draft was blocked.", "模型的草稿被拦截。"],
  fault: ["The model could not be reached. See Health.", "无法连接模型，请查看运行状况。"],
});

/** Says why a draft is not the model's, if the model was asked. */
export function ModelRun({ run }: { run: string | null }) {
  const outcome = run?.split(":")[0];
  return outcome && outcome !== "answered" && outcome !== "cached" ? (
    <p class="hint">{runName(outcome)}</p>
  ) : null;
}
