import { BookOpen } from "lucide-preact";
import { useState } from "preact/hooks";

import { api, call } from "../api/client";
import { usePages } from "../api/resource";
import type { Entry } from "../api/types";
import { sourceTypeName } from "../i18n/labels";
import { t } from "../i18n/language";
import { datesOf } from "../reply/evidence";
import { Badge, dotted, Empty, Text } from "../ui/basics";
import { SearchBox } from "../ui/forms";
import { Item, Items, Loaded, More } from "../ui/layout";
import { EditEntry } from "./EditEntry";

export function EntryText({ entry: { type, questions, answers, chunks } }: { entry: Entry }) {
  const [first, ...others] = type === "faq" ? answers : chunks.map((chunk) => chunk.text);
  const more = [...others, questions.slice(1).join("\n")].filter(Boolean);
  return (
    <>
      <Text>{first}</Text>
      {more.length > 0 && (
        <details>
          <summary>
            {type === "faq" ? t("Other wordings", "其他问法与答案") : t("The rest", "其余内容")}
          </summary>
          {more.map((text) => (
            <blockquote>
              <Text>{text}</Text>
            </blockquote>
          ))}
        </details>
      )}
    </>
  );
}

function EntryItem({ entry, reload }: { entry: Entry; reload: () => unknown }) {
  const { id, type, questions, chunks } = entry;
  return (
    <Item
      title={
        <>
          <span dir="auto">{questions[0] || chunks[0]?.title || id}</span>
          <Badge tone={type === "faq" ? "good" : type === "fact" ? "info" : "warn"}>
            {sourceTypeName(type)}
          </Badge>
        </>
      }
      hint={dotted(id, entry.owner, datesOf(entry), entry.channels.join(", "))}
      actions={<EditEntry entry={entry} reload={reload} />}
    >
      <EntryText entry={entry} />
    </Item>
  );
}

export function Entries() {
  const [q, setQ] = useState("");
  const entries = usePages((cursor) => call(api.GET("/kb/entries", { params: { query: { q, cursor } } })), q);
  const empty = (
    <Empty icon={BookOpen} title={q ? t("Nothing found", "没有找到") : t("No knowledge yet", "知识库为空")}>
      {t(
        "Upload an FAQ table under Files, or save a good reply as an FAQ.",
        "请在“文件”中上传常见问题表，或把好的回复存为常见问题。",
      )}
    </Empty>
  );
  return (
    <>
      <SearchBox label={t("Search the knowledge", "搜索知识库")} onText={setQ} />
      <Loaded from={entries}>
        {({ items }) => (
          <Items of={items} empty={empty}>
            {(entry) => <EntryItem key={entry.id} entry={entry} reload={entries.reload} />}
          </Items>
        )}
      </Loaded>
      <More onClick={entries.more} />
    </>
  );
}
