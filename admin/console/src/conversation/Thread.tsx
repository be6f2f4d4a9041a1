import { Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { api, call } from "../api/client";
import type { Chat, Message } from "../api/types";
import { t } from "../i18n/language";
import { day } from "../i18n/time";
import { Button } from "../ui/basics";
import { attempt } from "../ui/toasts";
import { Bubble } from "./Bubble";

const STEP = 50;
const NEAR_END_PX = 40;

/** Follows the newest message, and stays at the end while pictures load or the draft grows. */
function useFollowing(newest?: number) {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box?.firstElementChild) return;
    let following = true;
    const follow = () => following && box.scrollTo(0, box.scrollHeight);
    let lastTop = 0;
    box.onscroll = () => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
      following = atEnd || (following && box.scrollTop >= lastTop);
      lastTop = box.scrollTop;
    };
    const sizes = new ResizeObserver(follow);
    sizes.observe(box);
    sizes.observe(box.firstElementChild);
    follow();
    return () => sizes.disconnect();
  }, [newest]);
  return scroller;
}

export function Thread({ chat }: { chat: Chat }) {
  const [older, setOlder] = useState<{ messages: Message[]; earlier: string | null }>();
  const [count, setCount] = useState(STEP);
  const all = [
    ...new Map([...(older?.messages ?? []), ...chat.messages].map((one) => [one.id, one])).values(),
  ];
  const cursor = (older ?? chat).earlier;
  // No question that waits for an answer is ever folded away.
  const firstOpen = all.findIndex((message) => message.open);
  const shown = all.slice(Math.max(0, Math.min(all.length - count, firstOpen < 0 ? Infinity : firstOpen)));
  const scroller = useFollowing(Math.max(...chat.messages.map((message) => message.id)));

  async function showEarlier() {
    if (shown.length === all.length && cursor) {
      const page = await call(
        api.GET("/conversations/{id}", { params: { path: { id: chat.id }, query: { cursor } } }),
      );
      setOlder({ messages: [...page.messages, ...all], earlier: page.earlier });
    }
    setCount(shown.length + STEP);
  }

  const days = shown.map((message) => day(message.at));
  return (
    <div class="thread" ref={scroller} tabIndex={0} role="log" aria-label={t("Messages", "消息")}>
      <div class="messages">
        {(shown.length < all.length || cursor) && (
          <div class="more">
            <Button onClick={() => attempt(showEarlier)}>
              {t("Show earlier messages", "显示更早的消息")}
            </Button>
          </div>
        )}
        {shown.map((message, index) => (
          <Fragment key={message.id}>
            {days[index] !== days[index - 1] && <p class="day">{days[index]}</p>}
            <Bubble
              chat={chat}
              message={message}
              quoted={message.about ? all.find(({ id }) => id === message.about) : undefined}
            />
          </Fragment>
        ))}
      </div>
    </div>
  );
}
