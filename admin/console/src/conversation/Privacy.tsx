import { API, api, byId, call } from "../api/client";
import type { Chat } from "../api/types";
import { t } from "../i18n/language";
import { changeChat } from "../inbox/chats";
import { nameOf } from "../inbox/customer";
import { forgetUnsent } from "../shell/unsent";
import { Button, Notice, Text } from "../ui/basics";
import { ask, confirmDanger } from "../ui/dialogs";
import { Input } from "../ui/forms";
import { toast } from "../ui/toasts";

export function Privacy({ chat }: { chat: Chat }) {
  const { id, hold } = chat;

  const erase = () =>
    confirmDanger(
      t(`Erase ${nameOf(chat)}?`, `删除客户 ${nameOf(chat)}？`),
      t(
        "Their messages, name, number and files are removed for good. The audit log still verifies.",
        "其消息、姓名、号码和文件将永久删除，审计日志仍可通过校验。",
      ),
      t("Erase for good", "永久删除"),
      async () => {
        const { deferred } = await changeChat(id, call(api.POST("/conversations/{id}/erase", byId(id))));
        forgetUnsent(id);
        toast(
          deferred
            ? t("The erasure waits for the hold to be released.", "解除保全后才会删除。")
            : t("Erased", "已删除"),
        );
      },
    );

  const placeHold = () =>
    ask(t("Place a hold", "设置保全"), {
      submit: t("Place hold", "设置保全"),
      children: (
        <Input
          label={t("Reason", "原因")}
          hint={t(
            "A hold defers any erasure, as during a dispute.",
            "保全期间（如发生争议时）不会删除任何数据。",
          )}
          name="reason"
          required
        />
      ),
      onSubmit: (value) =>
        changeChat(
          id,
          call(api.PUT("/conversations/{id}/hold", { ...byId(id), body: { reason: value("reason") } })),
        ),
    });

  const release = () =>
    confirmDanger(
      t("Release the hold?", "解除保全？"),
      hold?.erasure_waits
        ? t("The erasure that waited is carried out at once.", "等待中的删除将立即执行。")
        : t("The customer can then be erased.", "之后即可删除该客户。"),
      t("Release", "解除"),
      () => changeChat(id, call(api.DELETE("/conversations/{id}/hold", byId(id)))),
    );

  return (
    <>
      {hold && (
        <Notice tone="warn">
          <strong>
            {hold.erasure_waits
              ? t("On hold. An erasure waits.", "保全中，有删除请求在等待。")
              : t("On hold", "保全中")}
          </strong>
          <Text>{hold.reason}</Text>
        </Notice>
      )}
      <details>
        <summary>{t("Customer's data", "客户数据")}</summary>
        <div class="row">
          <a class="button" href={`${API}/conversations/${id}/export`} download>
            {t("Export", "导出")}
          </a>
          <Button onClick={hold ? release : placeHold}>
            {hold ? t("Release hold", "解除保全") : t("Hold", "保全")}
          </Button>
          <Button onClick={erase}>{t("Erase", "删除")}</Button>
        </div>
      </details>
    </>
  );
}
