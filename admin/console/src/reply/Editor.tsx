import { X } from "lucide-preact";
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { channelNamed } from "../api/channels";
import type { Chat } from "../api/types";
import { Attachment } from "../conversation/Attachment";
import { t } from "../i18n/language";
import { press } from "../shell/keys";
import { Button, Notice, Text } from "../ui/basics";
import type { Approval } from "./approval";
import { Changes } from "./DraftView";
import { discardTyped, edit, editorContent, hasContent, saysTheSame } from "./typed";

const NEAR_LIMIT = 0.8;

function Length({ chat, text }: { chat: Chat; text: string }) {
  const { max_bytes, max_characters } = channelNamed(chat.channel) ?? {};
  const limit = max_bytes ?? max_characters;
  const used = max_bytes ? new TextEncoder().encode(text).length : [...text].length;
  if (!limit || used < limit * NEAR_LIMIT) return null;
  return (
    <p class={used > limit ? "hint urgent" : "hint"}>
      {used} / {limit} {max_bytes ? t("bytes", "字节") : t("characters", "字符")}
    </p>
  );
}

function Overtaken({ chat: { draft } }: { chat: Chat }) {
  return (
    <Notice tone="warn">
      <strong>
        {draft
          ? t(
              `The draft has changed${draft.author ? ` (by ${draft.author})` : ""}. Your text is kept below.`,
              `草稿已被${draft.author ? ` ${draft.author} ` : ""}更改，你的内容保留在下方。`,
            )
          : t(
              "This was dealt with while you typed. Your text is kept below.",
              "你输入期间，此对话已被处理。你的内容保留在下方。",
            )}
      </strong>
      {draft && <Text>{draft.text}</Text>}
    </Notice>
  );
}

interface Props {
  chat: Chat;
  approval: Approval;
  field: RefObject<HTMLTextAreaElement>;
}

export function Editor({ chat, approval, field }: Props) {
  const typed = editorContent(chat);
  const { text, file } = typed;
  useLayoutEffect(() => {
    const box = field.current;
    if (!box) return;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  }, [field, text]);
  function leave() {
    field.current?.blur();
    if (!hasContent(typed) || (chat.draft && saysTheSame(chat.draft, typed))) discardTyped(chat.id);
  }
  return (
    <>
      {approval.overtaken && <Overtaken chat={chat} />}
      {file && (
        <div class="line">
          <Attachment file={file} />
          <Button
            look="quiet"
            icon={X}
            label={t("Remove the file", "移除文件")}
            onClick={() => edit(chat, { file: null })}
          />
        </div>
      )}
      <textarea
        ref={field}
        rows={2}
        dir="auto"
        aria-label={t("Reply", "回复")}
        placeholder={t("Write a reply", "撰写回复")}
        value={text}
        readOnly={approval.busy}
        // Pins the editor, so that a draft arriving now cannot take it away.
        onFocus={() => edit(chat)}
        onBlur={() => !text && !file && !chat.draft && discardTyped(chat.id)}
        onInput={(event) => edit(chat, { text: event.currentTarget.value })}
        onKeyDown={(event) => press(event, { "Mod+Enter": () => approval.submit(), Escape: leave })}
      />
      <Length chat={chat} text={text} />
      <Changes from={typed.original} to={text} />
    </>
  );
}
