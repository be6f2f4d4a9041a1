import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { channelNamed } from "../api/channels";
import { background, byId, call } from "../api/client";
import { visible } from "../api/live";
import { mayReply } from "../api/session";
import type { Chat, Draft } from "../api/types";
import { originName } from "../i18n/labels";
import { t } from "../i18n/language";
import { minutesUntil } from "../i18n/time";
import { channelOf, nameOf } from "../inbox/customer";
import { afterDrawing } from "../shell/drawing";
import { Badge, Notice, Sentence } from "../ui/basics";
import { Failure } from "../ui/forms";
import { useApproval } from "./approval";
import { ApproveButton, Confirmation } from "./ApproveButton";
import { Blocked } from "./Blocked";
import { DraftView } from "./DraftView";
import { Editor } from "./Editor";
import type { Guard } from "./guard";
import { useReading } from "./reading";
import { Tools } from "./Tools";
import { edit, typedIn } from "./typed";

const Provenance = ({ draft }: { draft: Draft }) => (
  <>
    {draft.high_risk && <Badge tone="bad">{t("High risk", "高风险")}</Badge>}
    {draft.sample && <Badge tone="warn">{t("Sample text", "示例内容")}</Badge>}
    {draft.template && <Badge>{t(`Template ${draft.template}`, `模板 ${draft.template}`)}</Badge>}
    <Badge tone={draft.origin === "model" ? "info" : "good"}>
      {draft.author ? t(`Written by ${draft.author}`, `${draft.author} 撰写`) : originName(draft.origin)}
    </Badge>
  </>
);

/** What stands in the way of any reply. A draft has its own `obstacle`. */
function Hindrances({ chat, editing }: { chat: Chat; editing: boolean }) {
  const paused = channelNamed(chat.channel)?.paused;
  const closed = chat.window_ends_at && minutesUntil(chat.window_ends_at) <= 0;
  return (
    <>
      {paused && (
        <Notice tone="warn">
          {t("This channel is paused, so approved replies wait.", "此渠道已暂停，已批准的回复会等待发送。")}{" "}
          <Sentence text={paused.cause} />
        </Notice>
      )}
      {editing && (closed || chat.replies_left === 0) && (
        <Notice tone="warn">
          {t(
            "The platform allows no more replies until the customer writes again. On WhatsApp, insert a template.",
            "客户再次来信前，平台不允许继续回复。在 WhatsApp 上可插入模板。",
          )}
        </Notice>
      )}
    </>
  );
}

/** Keeps a late answer from the model from replacing a draft that someone is reading. */
function useOpened(draft: Draft | null) {
  const id = mayReply.value && visible.value && draft?.origin !== "person" ? draft?.id : undefined;
  useEffect(() => {
    // If this fails the draft may change, which the guard covers.
    if (id) return afterDrawing(() => call(background.POST("/drafts/{id}/open", byId(id))).catch(() => null));
  }, [id]);
}

export function Reply({ chat, guard }: { chat: Chat; guard: Guard }) {
  const { draft } = chat;
  const approval = useApproval(chat, guard);
  const field = useRef<HTMLTextAreaElement>(null);
  const wantsFocus = useRef(false);
  const editing = mayReply.value && (!!typedIn(chat) || !draft);
  const { body, readOn } = useReading(editing ? undefined : draft?.id);
  useOpened(draft);

  function focusEditor() {
    const box = field.current;
    wantsFocus.current = !box;
    if (!box) return edit(chat);
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
  }
  useLayoutEffect(() => {
    if (wantsFocus.current && editing) focusEditor();
  });

  if (chat.scope) {
    return (
      <p class="no-reply hint">
        {t("Countersign cannot reply in this conversation.", "无法在此对话中回复。")}
      </p>
    );
  }
  const blocked = chat.blocked_drafts.filter(({ answers }) =>
    chat.messages.some(({ id, open }) => open && answers.includes(id)),
  );
  if (!editing && !draft && !blocked.length) return null;
  return (
    <section class="reply" aria-label={t("Draft", "草稿")} data-confirming={approval.confirming}>
      <header class="row">
        <span class="line grow recipient">
          <span class="hint">{t("To", "发给")}</span>
          <strong class="clip" dir="auto">
            {nameOf(chat)}
          </strong>
          <span class="hint">{channelOf(chat)}</span>
        </span>
        {draft && !editing && <Provenance draft={draft} />}
      </header>
      <div ref={body} class="body" tabIndex={0}>
        {editing ? (
          <Editor chat={chat} approval={approval} field={field} />
        ) : (
          draft && <DraftView draft={draft} />
        )}
        <Hindrances chat={chat} editing={editing} />
        {blocked.map((one) => (
          <Blocked key={one.id} draft={one} />
        ))}
      </div>
      <Failure error={approval.error} />
      {guard.refused && (
        <Notice tone="warn">
          {t(
            "This had only just appeared, so nothing was done. Read it, then press again.",
            "内容刚刚变化，操作未执行。请看过后再按一次。",
          )}
        </Notice>
      )}
      {draft && approval.confirming && <Confirmation draft={draft} onCancel={approval.cancel} />}
      {mayReply.value && (
        <footer>
          <Tools chat={chat} approval={approval} editing={editing} field={field} onEdit={focusEditor} />
          <ApproveButton approval={approval} guard={guard} readOn={readOn} />
        </footer>
      )}
    </section>
  );
}
