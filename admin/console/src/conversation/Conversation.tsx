import { ArrowLeft } from "lucide-preact";
import { useState } from "preact/hooks";

import type { Chat } from "../api/types";
import { t } from "../i18n/language";
import { chatState, reloadChat } from "../inbox/chats";
import { useGuard } from "../reply/guard";
import { Reply } from "../reply/Reply";
import { mediaQuery } from "../shell/preferences";
import { Loaded } from "../ui/layout";
import { Details } from "./Details";
import { Header } from "./Header";
import { Notes } from "./Notes";
import { Thread } from "./Thread";

const roomForSide = mediaQuery("(min-width: 1240px)");

function Open({ chat }: { chat: Chat }) {
  const [sideWanted, setSideWanted] = useState(false);
  // Without room for both, the side column takes the place of the messages and the draft.
  const covered = sideWanted && !roomForSide.value;
  const guard = useGuard(chat, covered);
  return (
    <article class="conversation" data-id={chat.id} data-side={covered}>
      <Header chat={chat} guard={guard} sideOpen={covered} onSide={() => setSideWanted(!covered)} />
      {!covered && (
        <div class="talk">
          <Thread key={chat.scope} chat={chat} />
          <Reply chat={chat} guard={guard} />
        </div>
      )}
      <aside class="side" aria-label={t("Details and notes", "详情与备注")}>
        <Details chat={chat} />
        <Notes chat={chat} onWanted={() => setSideWanted(true)} />
      </aside>
    </article>
  );
}

export function ConversationView({ id }: { id: number }) {
  const { chat, error } = chatState(id);
  if (chat) return <Open chat={chat} />;
  return (
    <div class="conversation vacant">
      <Loaded from={{ error, reload: () => reloadChat(id) }}>{() => null}</Loaded>
      {!!error && (
        <a class="button" href="#/inbox">
          <ArrowLeft /> {t("Back to the inbox", "返回收件箱")}
        </a>
      )}
    </div>
  );
}
