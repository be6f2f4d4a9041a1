// Notes are only ever shown here: nothing copies one or hands it to a reply.
import { Lock } from "lucide-preact";
import { useRef } from "preact/hooks";

import { api, byId, call } from "../api/client";
import { mayReply } from "../api/session";
import type { Chat } from "../api/types";
import { t } from "../i18n/language";
import { ago } from "../i18n/time";
import { changeChat } from "../inbox/chats";
import { press, useKeys } from "../shell/keys";
import { unsentStore } from "../shell/unsent";
import { dotted, Text } from "../ui/basics";
import { Form } from "../ui/forms";

const unsentNotes = unsentStore<string>("notes");

export function Notes({ chat: { id, notes, scope }, onWanted }: { chat: Chat; onWanted: () => void }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const mayWrite = mayReply.value && scope !== "erased";
  useKeys({
    n() {
      onWanted();
      field.current?.focus();
      // On a narrow screen the column is shown only by the next render.
      requestAnimationFrame(() => field.current?.focus());
    },
  });
  const text = unsentNotes.get(id) ?? "";
  async function add() {
    await changeChat(id, call(api.POST("/conversations/{id}/notes", { ...byId(id), body: { text } })));
    if (unsentNotes.get(id) === text) unsentNotes.set(id, undefined);
  }
  return (
    <section class="notes stack" aria-label={t("Internal notes", "内部备注")}>
      <div>
        <h3 class="line">
          <Lock /> {t("Internal notes", "内部备注")}
        </h3>
        <p class="hint">{t("Never sent to the customer or the model.", "绝不会发给客户或模型。")}</p>
      </div>
      {notes.map((note) => (
        <div key={note.id} class="note">
          <Text>{note.text}</Text>
          <p class="hint">{dotted(note.author, ago(note.at))}</p>
        </div>
      ))}
      {mayWrite && (
        <Form submit={t("Add note", "添加备注")} onSubmit={add}>
          <textarea
            ref={field}
            rows={2}
            dir="auto"
            required
            aria-label={t("New note", "新备注")}
            placeholder={t("A note for colleagues", "写给同事的备注")}
            value={text}
            onInput={(event) => unsentNotes.set(id, event.currentTarget.value || undefined)}
            onKeyDown={(event) =>
              press(event, {
                "Mod+Enter": () => field.current?.form?.requestSubmit(),
                Escape: () => field.current?.blur(),
              })
            }
          />
        </Form>
      )}
    </section>
  );
}
