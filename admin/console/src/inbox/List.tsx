import { useComputed } from "@preact/signals";
import { SearchX } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import type { Conversation } from "../api/types";
import { originName, tagName } from "../i18n/labels";
import { t } from "../i18n/language";
import { ago, duration, minutesSince } from "../i18n/time";
import { hasTyped } from "../reply/typed";
import { press, useKeys } from "../shell/keys";
import { Badge, Empty } from "../ui/basics";
import { Failure, SearchBox } from "../ui/forms";
import { Loading, More } from "../ui/layout";
import { openChat, openId } from "./chats";
import { Avatar, channelOf, nameOf, Reason, ReplyWindow, tagsBesideReason } from "./customer";
import { QueueLinks } from "./QueueLinks";
import { counts, listing, queue, QUEUES, rows, search, showMore } from "./queues";

const LONG_WAIT_MINUTES = 15;

function Waited({ chat }: { chat: Conversation }) {
  if (!chat.waiting_since) return <span class="waited">{ago(chat.updated_at)}</span>;
  const minutes = minutesSince(chat.waiting_since);
  return (
    <span class={minutes > LONG_WAIT_MINUTES ? "waited long" : "waited"} title={t("Time waited", "已等待")}>
      {duration(minutes)}
    </span>
  );
}

function Row({ chat, current }: { chat: Conversation; current: boolean }) {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (current) link.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  const unsent = useComputed(() => hasTyped(chat.id));
  const { draft, escalation } = chat;
  return (
    <li>
      <a
        ref={link}
        class="chat-row"
        href={`#/conversations/${chat.id}`}
        aria-current={current || undefined}
        title={channelOf(chat)}
      >
        <Avatar chat={chat} />
        <div class="grow">
          <div class="line">
            <strong class="clip grow" dir="auto">
              {nameOf(chat)}
            </strong>
            <Waited chat={chat} />
          </div>
          <div class="clip preview" dir="auto">
            {chat.preview || t("(no text)", "（无文字）")}
          </div>
          <div class="line">
            <span class="marks grow">
              {unsent.value && <Badge tone="warn">{t("Unsent", "未发送")}</Badge>}
              {chat.attention ? (
                <Badge tone="bad">{t("Check the send", "发送异常")}</Badge>
              ) : (
                <Reason chat={chat} />
              )}
              {draft && !escalation && <Badge tone="good">{originName(draft.origin)}</Badge>}
              {escalation?.assignee && <Badge>{escalation.assignee}</Badge>}
              {tagsBesideReason(chat).map((tag) => (
                <Badge>{tagName(tag)}</Badge>
              ))}
            </span>
            {chat.open && <ReplyWindow chat={chat} />}
          </div>
        </div>
      </a>
    </li>
  );
}

function NoRows() {
  const { icon, empty } = QUEUES[queue.value];
  return search.value ? (
    <Empty icon={SearchX} title={t("Nothing found", "没有找到")}>
      {t("Try part of a name or number, or a word from a message.", "试试姓名或号码的一部分，或消息中的词。")}
    </Empty>
  ) : (
    <Empty icon={icon} title={t("Nothing here", "暂无对话")}>
      {t(...empty)}
    </Empty>
  );
}

export function List() {
  const field = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => field.current?.select() });
  const chips = useRef<HTMLElement>(null);
  const shown = queue.value;
  const counted = useComputed(() => !!counts.value).value;
  useLayoutEffect(() => {
    chips.current
      ?.querySelector(`[data-queue=${shown}]`)
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [shown, counted]);
  const leaveField = () => field.current?.blur();
  function openFirst() {
    leaveField();
    if (rows.value[0]) openChat(rows.value[0].id);
  }
  const { page, error } = listing.value ?? {};
  return (
    <section class="list" aria-label={t("Conversations", "对话列表")}>
      <header>
        <h1>{search.value ? t("Search", "搜索") : t(...QUEUES[shown].name)}</h1>
        <SearchBox
          field={field}
          label={t("Search customers and messages", "搜索客户和消息")}
          value={search.value}
          onText={(text) => (search.value = text)}
          onKeyDown={(event) => press(event, { Escape: leaveField, Enter: openFirst })}
        />
        <nav ref={chips} class="chips" aria-label={t("Queues", "队列")}>
          <QueueLinks />
        </nav>
      </header>
      <div class="rows">
        <Failure error={error} />
        <ul>
          {rows.value.map((chat) => (
            <Row key={chat.id} chat={chat} current={chat.id === openId.value} />
          ))}
        </ul>
        {page ? !page.items.length && <NoRows /> : !error && <Loading />}
        <More onClick={page?.next ? showMore : undefined} />
      </div>
    </section>
  );
}
