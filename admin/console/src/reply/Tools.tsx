import { Ban, ListPlus, type LucideIcon, Paperclip, Pencil, RefreshCw, Save, Trash2 } from "lucide-preact";
import type { RefObject } from "preact";
import { useRef } from "preact/hooks";

import { api, byId, call, fileBody } from "../api/client";
import type { Chat, Draft } from "../api/types";
import { t } from "../i18n/language";
import { changeChat } from "../inbox/chats";
import { useKeys } from "../shell/keys";
import { Button } from "../ui/basics";
import { ask, closeDialog, showDialog } from "../ui/dialogs";
import { chooseFile, Input } from "../ui/forms";
import type { Approval } from "./approval";
import { Insert } from "./Insert";
import { discardTyped, edit, editorContent, forgetSaved, hasContent, typedIn } from "./typed";

function reject(draft: Draft) {
  const id = draft.conversation_id;
  ask(t("Reject the draft", "驳回草稿"), {
    submit: t("Reject", "驳回"),
    danger: true,
    children: (
      <Input
        label={t("Reason", "原因")}
        hint={t("The question goes to the front desk.", "问题将转给前台。")}
        name="reason"
        maxLength={500}
      />
    ),
    async onSubmit(value) {
      await changeChat(
        id,
        call(api.POST("/drafts/{id}/reject", { ...byId(draft.id), body: { reason: value("reason") } })),
      );
      forgetSaved(id);
    },
  });
}

interface Props {
  chat: Chat;
  approval: Approval;
  editing: boolean;
  field: RefObject<HTMLTextAreaElement>;
  onEdit: () => void;
}

export function Tools({ chat, approval, editing, field, onEdit }: Props) {
  const { id, draft } = chat;
  const typed = typedIn(chat);
  // The conversation may move on while a picker is open.
  const latest = useRef(chat);
  latest.current = chat;

  /** At the cursor while editing; otherwise in place of the prepared draft. */
  function insertText(words: string, source?: string) {
    const { text, sources } = editorContent(latest.current);
    const box = field.current;
    const before = box ? text.slice(0, box.selectionStart) : "";
    const after = box ? text.slice(box.selectionEnd) : "";
    edit(latest.current, {
      text: before + (/\S$/.test(before) ? " " : "") + words + after,
      sources: source ? [...sources, source] : sources,
    });
    closeDialog();
    // The dialog holds the focus until it has gone.
    setTimeout(onEdit);
  }
  const insert = () => showDialog(t("Insert", "插入"), <Insert chat={chat} onText={insertText} />);

  const attach = () =>
    chooseFile((chosen) =>
      approval.act(async () => {
        const params = { path: { id }, query: { filename: chosen.name } };
        const file = await call(api.POST("/conversations/{id}/media", { params, ...fileBody(chosen) }));
        edit(latest.current, { file });
      }),
    );

  const mayRedraft = !typed && chat.messages.some(({ open }) => open) && chat.escalation?.team !== "sales";
  const redraft = () =>
    approval.act(async () => {
      await changeChat(id, call(api.POST("/conversations/{id}/redraft", byId(id))));
      forgetSaved(id);
    });

  const rejectDraft = !!draft && !editing && (() => reject(draft));
  useKeys({ e: onEdit, i: insert, g: mayRedraft && !draft?.author && redraft, r: rejectDraft });

  const tool = (icon: LucideIcon, label: string, onClick: () => unknown, hotkey?: string) => (
    <Button key={label} look="quiet" {...{ icon, onClick, hotkey }}>
      {label}
    </Button>
  );
  return (
    <div class="tools">
      {!editing && tool(Pencil, t("Edit", "修改"), onEdit, "E")}
      {tool(ListPlus, t("Insert", "插入"), insert, "I")}
      {tool(Paperclip, t("Attach", "附件"), attach)}
      {mayRedraft && tool(RefreshCw, t("Redraft", "重拟"), redraft, "G")}
      {rejectDraft && tool(Ban, t("Reject", "驳回"), rejectDraft, "R")}
      {typed &&
        hasContent(typed) &&
        !approval.overtaken &&
        tool(Save, t("Save", "存草稿"), approval.saveOnly)}
      {typed && (draft || hasContent(typed)) && tool(Trash2, t("Discard", "放弃"), () => discardTyped(id))}
    </div>
  );
}
