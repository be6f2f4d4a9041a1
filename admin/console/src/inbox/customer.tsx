// How a customer, and the time left to answer them, are shown wherever they appear.
import { Hourglass } from "lucide-preact";

import { channelNamed } from "../api/channels";
import type { Conversation } from "../api/types";
import { isPrice, platformName, reasonName } from "../i18n/labels";
import { t } from "../i18n/language";
import { duration, minutesUntil } from "../i18n/time";
import { Badge, dotted } from "../ui/basics";

const AVATAR_COLOURS = 6;
const URGENT_MINUTES = 120;

/** For a customer's words within a line of ours, whose order these controls could change. */
export const withoutBidi = (text: string) => text.replace(/\p{Bidi_Control}/gu, "");

type Named = Partial<Pick<Conversation, "scope">> & {
  customer: Pick<Conversation["customer"], "id" | "name">;
};

export function addressOf({ customer: { id }, scope }: Named) {
  if (scope === "erased") return t("Erased customer", "已删除的客户");
  if (scope === "platform") return t("Platform notices", "平台通知");
  return /^\d+$/.test(id) ? `+${id}` : withoutBidi(id);
}

export const nameOf = (chat: Named) => withoutBidi(chat.customer.name ?? "").trim() || addressOf(chat);

export function channelOf({ channel }: Conversation) {
  const type = channelNamed(channel)?.type;
  return dotted(type && platformName(type), channel);
}

export function Avatar({ chat }: { chat: Conversation }) {
  const initial = /\p{L}/u.exec(chat.customer.name ?? "")?.[0].toUpperCase() ?? "#";
  return (
    <span
      class="avatar"
      data-colour={chat.id % AVATAR_COLOURS}
      data-platform={channelNamed(chat.channel)?.type}
      aria-hidden="true"
    >
      {initial}
    </span>
  );
}

export function ReplyWindow({ chat }: { chat: Conversation }) {
  if (!chat.window_ends_at || chat.scope) return null;
  const minutes = minutesUntil(chat.window_ends_at);
  return (
    <span class={minutes < URGENT_MINUTES ? "window urgent" : "window"} title={t("Reply window", "回复窗口")}>
      <Hourglass />
      {minutes > 0
        ? t(`${duration(minutes)} left`, `剩${duration(minutes)}`)
        : t("Window closed", "窗口已关闭")}
    </span>
  );
}

/** Leaves out an automatic tag that only repeats the reason beside it. */
export const tagsBesideReason = ({ tags, escalation, attention }: Conversation) =>
  tags.filter(
    (tag) =>
      attention ||
      !(tag === "price" ? isPrice(escalation?.reason) : tag === "complaint" && escalation?.reason === tag),
  );

export function Reason({ chat: { escalation } }: { chat: Conversation }) {
  return (
    escalation && (
      <Badge tone={escalation.team === "sales" ? "sales" : "info"}>{reasonName(escalation.reason)}</Badge>
    )
  );
}
