import { useState } from "preact/hooks";

import { channelNamed } from "../api/channels";
import { call } from "../api/client";
import { useResource } from "../api/resource";
import { mayPrice } from "../api/session";
import type { Chat } from "../api/types";
import { t } from "../i18n/language";
import { ago } from "../i18n/time";
import { dotted } from "../ui/basics";
import { SearchBox } from "../ui/forms";
import { Loaded } from "../ui/layout";
import { Choices, moveAmongChoices } from "./Choices";
import { Templates } from "./Templates";

interface Props {
  chat: Chat;
  onText: (text: string, source?: string) => void;
}

function Answers({ chat, onText }: Props) {
  const [q, setQ] = useState("");
  const answers = useResource(
    (client) => call(client.GET("/kb/answers", { params: { query: { conversation: chat.id, q } } })),
    q,
  );
  return (
    <>
      <SearchBox label={t("Search FAQ answers", "搜索常见问题")} onText={setQ} />
      <Loaded from={answers}>
        {({ items }) => (
          <Choices
            none={t("No answer fits. Try other words.", "没有匹配的答案，换个词试试。")}
            choices={items.map(({ source }) => ({
              title: source.title || source.id,
              text: source.text,
              choose: () => onText(source.text, source.ref),
            }))}
          />
        )}
      </Loaded>
    </>
  );
}

function Rates({ onText }: Props) {
  const rates = useResource((client) => call(client.GET("/rates")));
  return (
    <Loaded from={rates}>
      {({ items }) => (
        <Choices
          none={t("No rate is set. Add one under Rates.", "尚未设置牌价，请到“牌价”页添加。")}
          choices={items.map((rate) => ({
            title: dotted(rate.name, ago(rate.set_at), !rate.fresh && t("out of date", "已过期")),
            text: rate.line,
            choose: rate.fresh ? () => onText(rate.line) : undefined,
          }))}
        />
      )}
    </Loaded>
  );
}

export function Insert(props: Props) {
  const kinds = [
    { name: t("FAQ answer", "常见问题"), view: Answers, offered: true },
    { name: t("Rate", "牌价"), view: Rates, offered: mayPrice.value },
    {
      name: t("Template", "模板"),
      view: Templates,
      offered: channelNamed(props.chat.channel)?.type === "whatsapp",
    },
  ].filter((kind) => kind.offered);
  const [chosen, setChosen] = useState(0);
  const View = kinds[chosen]?.view ?? Answers;
  return (
    <div class="stack" onKeyDown={moveAmongChoices}>
      <div class="tabs">
        {kinds.map(({ name }, index) => (
          <button type="button" aria-pressed={index === chosen} onClick={() => setChosen(index)}>
            {name}
          </button>
        ))}
      </div>
      <View {...props} />
    </div>
  );
}
