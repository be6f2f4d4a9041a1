import { api, byId, byName, call } from "../api/client";
import { useResource } from "../api/resource";
import type { Chat, Template } from "../api/types";
import { t } from "../i18n/language";
import { changeChat } from "../inbox/chats";
import { dotted, Text } from "../ui/basics";
import { ask } from "../ui/dialogs";
import { Input } from "../ui/forms";
import { Loaded } from "../ui/layout";
import { Choices } from "./Choices";
import { discardTyped, hasTyped, standing } from "./typed";

function fill(chat: Chat, { name, language, text, fields }: Template) {
  ask(t(`Template ${name}`, `模板 ${name}`), {
    submit: hasTyped(chat.id) ? t("Replace my text", "替换我的内容") : t("Make the draft", "生成草稿"),
    children: (
      <>
        <blockquote>
          <Text>{text}</Text>
        </blockquote>
        {fields.map((field) => (
          <Input label={field} name={field} required />
        ))}
      </>
    ),
    async onSubmit(value) {
      const values = Object.fromEntries(fields.map((field) => [field, value(field)]));
      const body = { template: { name, language, values }, replaces: standing(chat).replaces };
      await changeChat(chat.id, call(api.POST("/conversations/{id}/drafts", { ...byId(chat.id), body })));
      discardTyped(chat.id);
    },
  });
}

export function Templates({ chat }: { chat: Chat }) {
  const templates = useResource((client) =>
    call(client.GET("/channels/{name}/templates", byName(chat.channel))),
  );
  return (
    <Loaded from={templates}>
      {({ items }) => (
        <Choices
          none={t(
            "No approved template. Create one in WhatsApp Manager.",
            "没有已审核的模板，请在 WhatsApp Manager 中创建。",
          )}
          choices={items.map((template) => ({
            title: dotted(
              template.name,
              template.language,
              template.category.toLowerCase(),
              template.unsupported,
            ),
            text: template.text,
            choose: template.unsupported ? undefined : () => fill(chat, template),
          }))}
        />
      )}
    </Loaded>
  );
}
