import { Check, CheckCheck, CircleAlert, CircleHelp, Clock, Undo2 } from "lucide-preact";

import { mayAudit, mayReply } from "../api/session";
import type { Chat, Message } from "../api/types";
import { isPrice, reasonName, sendStateName } from "../i18n/labels";
import { labels, t } from "../i18n/language";
import { translated } from "../i18n/server";
import { clockTime, moment } from "../i18n/time";
import { Badge, Notice, Sentence, Text } from "../ui/basics";
import { Attachment } from "./Attachment";
import { MessageActions, SettleOutcome } from "./MessageActions";
import { WrongPromise } from "./WrongPromise";

const STATE_ICONS = {
  queued: Clock,
  sent: Check,
  delivered: CheckCheck,
  read: CheckCheck,
  failed: CircleAlert,
  unknown: CircleHelp,
  recalled: Undo2,
};

const typeName = labels({
  image: ["Picture", "图片"],
  video: ["Video", "视频"],
  shortvideo: ["Video", "视频"],
  audio: ["Voice message", "语音"],
  voice: ["Voice message", "语音"],
  document: ["Document", "文件"],
  file: ["Document", "文件"],
  sticker: ["Sticker", "表情"],
  reaction: ["Reaction", "表情回应"],
  location: ["Location", "位置"],
  contacts: ["Contact card", "名片"],
  order: ["Order", "订单"],
  link: ["Link", "链接"],
  button: ["Tapped a button", "点击了按钮"],
  interactive: ["Chose an option", "选择了选项"],
  edit: ["Edited a message", "修改了消息"],
});

function captionsOf({ kind, type, fate, template }: Message) {
  const ofKind: Partial<Record<Message["kind"], string>> = {
    unreadable: t("Cannot be read here", "此消息无法读取"),
    echo: t("Sent from the phone app, without approval", "由手机应用发出，未经批准"),
    history: t("From earlier history", "历史消息"),
  };
  const ofFate = {
    stands: "",
    replaced: t("Since edited by the customer", "客户已修改"),
    revoked: t("Deleted by the customer", "客户已删除"),
    erased: t("Erased", "已删除"),
  };
  const ofType = type !== "text" && kind !== "event" && kind !== "unreadable" && typeName(type);
  return [
    ofKind[kind],
    ofType,
    template && t(`Template ${template}`, `模板 ${template}`),
    ofFate[fate],
  ].filter(Boolean);
}

function Delivery({ message: { state, approved_by } }: { message: Message }) {
  if (!state) return null;
  const Icon = STATE_ICONS[state];
  return (
    <>
      {approved_by && <span>{t(`Approved by ${approved_by}`, `由 ${approved_by} 批准`)}</span>}
      <span class="state" data-state={state}>
        <Icon /> {sendStateName(state)}
      </span>
    </>
  );
}

export function Bubble({ chat, message, quoted }: { chat: Chat; message: Message; quoted?: Message }) {
  const { kind, state, cause, intent } = message;
  const file = message.media ?? message.file;
  const troubled = state === "failed" || state === "unknown";
  return (
    <div
      class={`message ${kind === "event" ? "event" : message.direction}`}
      data-fate={state === "recalled" ? state : message.fate}
    >
      <div class="bubble">
        {captionsOf(message).map((caption) => (
          <p class="caption">{caption}</p>
        ))}
        {message.context && (
          <p class="caption" dir="auto">
            {translated(message.context)}
          </p>
        )}
        {quoted && (
          <blockquote class="clip" dir="auto">
            {quoted.text || typeName(quoted.type)}
          </blockquote>
        )}
        {file && <Attachment file={file} />}
        <Text>{kind === "event" ? translated(message.text) : message.text}</Text>
        {kind === "unreadable" && message.detail && (
          <details>
            <summary>{t("As the platform sent it", "平台原始内容")}</summary>
            <Text>{message.detail}</Text>
          </details>
        )}
      </div>
      <div class="meta">
        <time dateTime={message.at} title={moment(message.at)}>
          {clockTime(message.at)}
        </time>
        {intent && isPrice(intent) && <Badge tone="sales">{reasonName(intent)}</Badge>}
        <Delivery message={message} />
        {mayReply.value && !chat.scope && <MessageActions chat={chat} message={message} />}
        {mayAudit.value && message.draft_id && <a href={`#/story/${message.id}`}>{t("Story", "来龙去脉")}</a>}
      </div>
      <WrongPromise chat={chat} message={message} />
      {(troubled || (state === "queued" && cause)) && (
        <Notice tone={state === "failed" ? "bad" : "warn"}>
          <Sentence text={cause ?? ""} />
          {state === "unknown" && mayReply.value && <SettleOutcome chat={chat} message={message} />}
        </Notice>
      )}
    </div>
  );
}
