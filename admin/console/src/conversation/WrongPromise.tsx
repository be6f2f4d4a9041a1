import { api, byId, call } from "../api/client";
import { isAdmin } from "../api/session";
import type { Cause, Chat, Message } from "../api/types";
import { causeName, CAUSES } from "../i18n/labels";
import { t } from "../i18n/language";
import { changeChat } from "../inbox/chats";
import { Button, Notice, Text } from "../ui/basics";
import { ask, confirmDanger } from "../ui/dialogs";
import { Select, TextArea } from "../ui/forms";

interface Props {
  chat: Chat;
  message: Message;
}

function flag({ chat, message }: Props) {
  ask(t("Flag as a wrong promise", "标记为错误承诺"), {
    submit: t("Flag", "标记"),
    danger: true,
    children: (
      <>
        <blockquote>
          <Text>{message.text}</Text>
        </blockquote>
        <Select
          label={t("Root cause", "根本原因")}
          name="cause"
          required
          options={[
            ["", t("Choose…", "请选择…")],
            ...Object.keys(CAUSES).map((cause): [string, string] => [cause, causeName(cause)]),
          ]}
        />
        <TextArea
          label={t("What was wrong", "错在哪里")}
          hint={t(
            "Optional. The admin is alerted; the customer is told nothing.",
            "选填。管理员会收到提醒，客户不会收到任何消息。",
          )}
          name="note"
          maxLength={1000}
        />
      </>
    ),
    onSubmit(value) {
      const body = { cause: value("cause") as Cause, note: value("note") };
      return changeChat(
        chat.id,
        call(api.PUT("/messages/{id}/wrong-promise", { ...byId(message.id), body })),
      );
    },
  });
}

export function FlagButton({ chat, message }: Props) {
  if (message.wrong_promise || message.state === "failed") return null;
  return (
    <Button look="link" onClick={() => flag({ chat, message })}>
      {t("Flag wrong promise", "标记错误承诺")}
    </Button>
  );
}

export function WrongPromise({ chat, message: { id, wrong_promise } }: Props) {
  if (!wrong_promise) return null;
  const { cause, note, flagged_by } = wrong_promise;
  const remove = () =>
    confirmDanger(
      t("Remove the flag?", "撤销标记？"),
      t(
        "Reports no longer count it. The audit log keeps both steps.",
        "报表将不再计入，审计日志会保留标记和撤销的记录。",
      ),
      t("Remove", "撤销"),
      () => changeChat(chat.id, call(api.DELETE("/messages/{id}/wrong-promise", byId(id)))),
    );
  return (
    <Notice tone="warn">
      <strong>{t(`Wrong promise: ${causeName(cause)}`, `错误承诺：${causeName(cause)}`)}</strong>
      {note && <Text>{note}</Text>}
      <div class="row">
        {t(`Flagged by ${flagged_by}`, `由 ${flagged_by} 标记`)}
        {isAdmin.value && (
          <Button look="link" onClick={remove}>
            {t("Remove the flag", "撤销标记")}
          </Button>
        )}
      </div>
    </Notice>
  );
}
