import { BadgeCheck } from "lucide-preact";

import { api, call } from "../api/client";
import { readPages, useResource } from "../api/resource";
import { isAdmin } from "../api/session";
import type { Concern, Entry } from "../api/types";
import { labels, t } from "../i18n/language";
import { Badge, Button, dotted, Empty, Notice, Sentence } from "../ui/basics";
import { Item, Items, Loaded } from "../ui/layout";
import { attempt } from "../ui/toasts";
import { EditEntry } from "./EditEntry";
import { EntryText } from "./Entries";
import { FileLink } from "./Files";

const MOST_PAGES = 10;

const concernName = labels<Concern["kind"]>({
  withheld: ["Not in service", "未启用"],
  unused_answer: ["Unused answer", "答案未使用"],
  unknown_channel: ["Unknown channel", "未知渠道"],
  duplicate_question: ["Duplicate question", "问题重复"],
  conflicting_figures: ["Figures disagree", "数字冲突"],
  missing_metadata: ["Details missing", "信息不全"],
  sample: ["Sample text", "示例内容"],
  expired: ["Expired", "已过期"],
  expiring: ["Expires soon", "即将过期"],
  unchecked: ["Not checked lately", "久未核对"],
});

/** An admin's word settles these; the rest need an edit. */
const isConfirmable = ({ kind }: Concern) => kind === "sample" || kind === "unchecked";

interface Props {
  concerns: [Concern, ...Concern[]];
  entry?: Entry;
  reload: () => unknown;
}

function EntryConcerns({ concerns, entry, reload }: Props) {
  const [{ id, file, line, owner }] = concerns;
  const confirm = () =>
    attempt(() => call(api.POST("/kb/confirm", { body: { id } })).then(reload), t("Confirmed", "已确认"));
  return (
    <Item
      title={
        <>
          {id}
          {[...new Set(concerns.map(({ kind }) => kind))].map((kind) => (
            <Badge tone={kind === "expired" || kind === "withheld" ? "bad" : "warn"}>
              {concernName(kind)}
            </Badge>
          ))}
          {owner && <Badge>{owner}</Badge>}
        </>
      }
      actions={
        <>
          {isAdmin.value && concerns.some(isConfirmable) && (
            <Button onClick={confirm}>{t("Still true", "确认无误")}</Button>
          )}
          {entry ? (
            <EditEntry entry={entry} line={line} reload={reload} />
          ) : (
            <FileLink path={file} line={line} />
          )}
        </>
      }
      hint={<Sentence text={dotted(...concerns.map(({ detail }) => detail))} />}
    >
      {entry && <EntryText entry={entry} />}
    </Item>
  );
}

export function Review() {
  const review = useResource(async (client) => {
    const readEntries = (cursor?: string) =>
      call(client.GET("/kb/entries", { params: { query: { limit: 200, cursor } } }));
    const [{ items }, due, check] = await Promise.all([
      readPages(readEntries, MOST_PAGES),
      call(client.GET("/kb/review")),
      call(client.GET("/kb/check")),
    ]);
    const byEntry = new Map<string, [Concern, ...Concern[]]>();
    for (const concern of [...due.items, ...check.concerns]) {
      const known = byEntry.get(concern.id);
      if (known) known.push(concern);
      else byEntry.set(concern.id, [concern]);
    }
    return {
      faults: check.faults,
      groups: [...byEntry.values()],
      entries: new Map(items.map((entry) => [entry.id, entry])),
    };
  });
  const empty = (
    <Empty icon={BadgeCheck} title={t("Nothing to review", "没有需要复核的内容")}>
      {t(
        "Entries come here when they expire, conflict or go long unchecked.",
        "过期、冲突或久未核对的条目会显示在这里。",
      )}
    </Empty>
  );
  return (
    <Loaded from={review}>
      {({ faults, groups, entries }) => (
        <>
          {faults.map((fault) => (
            <Notice tone="bad">
              <Sentence text={fault} />
            </Notice>
          ))}
          <Items of={groups} empty={empty}>
            {(concerns) => (
              <EntryConcerns
                key={concerns[0].id}
                concerns={concerns}
                entry={entries.get(concerns[0].id)}
                reload={review.reload}
              />
            )}
          </Items>
        </>
      )}
    </Loaded>
  );
}
