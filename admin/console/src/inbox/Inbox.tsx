import { MessagesSquare } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";

import { ConversationView } from "../conversation/Conversation";
import { t } from "../i18n/language";
import { useKeys } from "../shell/keys";
import { mediaQuery } from "../shell/preferences";
import { go, route } from "../shell/route";
import { Empty } from "../ui/basics";
import { openChat, openId } from "./chats";
import { List } from "./List";
import { isForMe, neighbour, QUEUE_ORDER, rows, search } from "./queues";

const sideBySide = mediaQuery("(min-width: 761px)");

function step(direction: 1 | -1) {
  const id = neighbour(openId.value, direction);
  if (id) openChat(id);
}

export function Inbox() {
  const id = openId.value;
  // With room for both, the most urgent conversation opens by itself.
  const first =
    id === null && sideBySide.value && !search.value
      ? (rows.value.find(isForMe) ?? rows.value[0])?.id
      : undefined;
  const { path } = route.value;
  useLayoutEffect(() => {
    if (first) go(`/conversations/${first}`, "replaceState");
  }, [first, path]);
  useKeys({
    j: () => step(1),
    k: () => step(-1),
    ...Object.fromEntries(QUEUE_ORDER.map((queue, index) => [index + 1, () => go(`/inbox/${queue}`)])),
  });
  return (
    <div class="inbox" data-open={id !== null}>
      <List />
      {id === null ? (
        <div class="conversation vacant">
          <Empty icon={MessagesSquare} title={t("No conversation open", "未打开对话")}>
            {t(
              "Nothing is sent until a person approves it. Press ? for the keys.",
              "未经人工批准，任何消息都不会发出。按 ? 查看快捷键。",
            )}
          </Empty>
        </div>
      ) : (
        <ConversationView key={id} id={id} />
      )}
    </div>
  );
}
