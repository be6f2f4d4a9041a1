import { api, byId, call } from "../api/client";
import { mayPrice } from "../api/session";
import type { Chat, Message } from "../api/types";
import { isPrice } from "../i18n/labels";
import { t } from "../i18n/language";
import { changeChat } from "../inbox/chats";
import { proposeFaq } from "../knowledge/Proposals";
import { recall } from "../reply/approval";
import { Button } from "../ui/basics";
import { attempt } from "../ui/toasts";
import { FlagButton } from "./WrongPromise";

type Corrected = NonNullable<Message["intent"]>;

interface Props {
  chat: Chat;
  message: Message;
}

function Correction({ chat, message }: Props) {
  const price = isPrice(message.intent);
  if (message.kind !== "words" || message.fate !== "stands" || (price && !mayPrice.value)) return null;
  const correct = (intent: Corrected) =>
    changeChat(chat.id, call(api.POST("/messages/{id}/intent", { ...byId(message.id), body: { intent } })));
  const choice = (intent: Corrected, label: string, quiet: boolean) => (
    <Button
      look="link"
      data-quiet={quiet}
      onClick={() =>
        attempt(
          () => correct(intent),
          t("Corrected. The router learns from this.", "已更正，分流器会从中学习。"),
        )
      }
    >
      {label}
    </Button>
  );
  return (
    <>
      {price
        ? choice("other", t("This was not a price question", "这不是价格问题"), !message.open)
        : choice("quote", t("This was a price question", "这是价格问题"), !message.open)}
      {message.intent === "opt_out"
        ? choice("other", t("This was not an opt-out", "这不是退订"), !message.open)
        : choice("opt_out", t("This was an opt-out", "这是退订"), true)}
    </>
  );
}

export function MessageActions({ chat, message }: Props) {
  const { draft_id, state, text } = message;
  if (message.direction === "in") return <Correction chat={chat} message={message} />;
  if (!draft_id || !text || state === "recalled") return null;
  if (state === "queued") {
    return (
      <Button look="link" onClick={() => attempt(() => recall(chat.id, draft_id))}>
        {t("Recall", "撤回")}
      </Button>
    );
  }
  const save = () => {
    const asked = chat.messages.findLast(
      (one) => one.direction === "in" && one.kind === "words" && one.id < message.id,
    );
    proposeFaq({ question: asked?.text ?? "", answer: text, conversation_id: chat.id });
  };
  return (
    <>
      {!message.wrong_promise && (
        <Button look="link" onClick={save}>
          {t("Save as FAQ", "存为常见问题")}
        </Button>
      )}
      <FlagButton chat={chat} message={message} />
    </>
  );
}

export function SettleOutcome({ chat, message }: Props) {
  const settle = (arrived: boolean) => () =>
    attempt(() =>
      changeChat(
        chat.id,
        call(api.POST("/messages/{id}/outcome", { ...byId(message.id), body: { arrived } })),
      ),
    );
  return (
    <>
      <p>{t("Did the customer get it?", "客户收到了吗？")}</p>
      <div class="row">
        <Button onClick={settle(true)}>{t("It arrived", "已送达")}</Button>
        <Button onClick={settle(false)}>{t("It did not arrive", "未送达")}</Button>
      </div>
    </>
  );
}
