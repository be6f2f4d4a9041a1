import { ArrowLeft, BellOff, Check, Eye, Hand, PanelRight } from "lucide-preact";

import { api, byId, call } from "../api/client";
import { mayPrice, mayReply } from "../api/session";
import type { Chat } from "../api/types";
import { t } from "../i18n/language";
import { changeChat, moveOn, reloadChat } from "../inbox/chats";
import { addressOf, Avatar, channelOf, nameOf, ReplyWindow } from "../inbox/customer";
import { type Guard, newestSeen } from "../reply/guard";
import { forgetSaved } from "../reply/typed";
import { unlessMidWord, useKeys } from "../shell/keys";
import { Button, dotted } from "../ui/basics";
import { attempt, toast } from "../ui/toasts";
import { useViewers } from "./presence";

interface Props {
  chat: Chat;
  guard: Guard;
  sideOpen: boolean;
  onSide: () => void;
}

export function Header({ chat, guard, sideOpen, onSide }: Props) {
  const { id, escalation } = chat;
  const viewers = useViewers(chat).join(t(", ", "、"));
  const noteCount = chat.notes.length ? String(chat.notes.length) : undefined;
  const mayDecide = escalation?.team === "sales" ? mayPrice.value : mayReply.value;
  const mayClose = mayDecide && !sideOpen && (chat.open || chat.attention || !!escalation);
  const mayClaim = mayDecide && !chat.scope && chat.open && !escalation?.claimed_at;

  const close = (how: "resolve" | "no-reply", done: string) => () =>
    guard.passes() &&
    attempt(async () => {
      try {
        await call(api.POST(`/conversations/{id}/${how}`, { ...byId(id), body: { seen: newestSeen(chat) } }));
      } catch (error) {
        await reloadChat(id);
        throw error;
      }
      forgetSaved(id);
      toast(dotted(done, nameOf(chat)));
      if (!moveOn(id)) await reloadChat(id);
    });
  const resolve = close("resolve", t("Resolved", "已解决"));
  const noReply = close("no-reply", t("No reply needed", "无需回复"));
  const claim = () => attempt(() => changeChat(id, call(api.POST("/conversations/{id}/claim", byId(id)))));
  // Not letters: someone who starts a reply outside the editor must not close the conversation.
  useKeys({
    ".": mayClose && unlessMidWord(resolve),
    "-": mayClose && unlessMidWord(noReply),
    c: mayClaim && claim,
  });

  return (
    <header class="chat-head">
      <div class="line">
        <a class="button quiet back" href="#/inbox" aria-label={t("Back to the list", "返回列表")}>
          <ArrowLeft />
        </a>
        <Avatar chat={chat} />
        <div class="grow who">
          <h2 class="clip" dir="auto">
            {nameOf(chat)}
          </h2>
          <div class="line hint">
            <span class="clip">{chat.customer.name ? addressOf(chat) : channelOf(chat)}</span>
            <ReplyWindow chat={chat} />
          </div>
        </div>
        <div class="line actions">
          {mayClaim && (
            <Button icon={Hand} hotkey="C" onClick={claim}>
              {t("Claim", "认领")}
            </Button>
          )}
          {mayClose && (
            <Button icon={BellOff} hotkey="-" onClick={noReply}>
              {t("No reply", "无需回复")}
            </Button>
          )}
          {mayClose && (
            <Button icon={Check} hotkey="." onClick={resolve}>
              {t("Resolve", "已解决")}
            </Button>
          )}
        </div>
        <span class="side-switch">
          <Button
            look="quiet"
            icon={PanelRight}
            label={dotted(t("Details and notes", "详情与备注"), noteCount)}
            aria-expanded={sideOpen}
            onClick={onSide}
          >
            {noteCount}
          </Button>
        </span>
      </div>
      {viewers && (
        <p class="viewers" role="status">
          <Eye /> {t(`Also open with ${viewers}`, `${viewers} 也在查看`)}
        </p>
      )}
    </header>
  );
}
