// Keeps a key or a tap that was meant for one thing from deciding another that has just replaced it.
import { useEffect, useRef, useState } from "preact/hooks";

import { visible } from "../api/live";
import { expired } from "../api/session";
import type { Chat } from "../api/types";
import { dialog } from "../ui/dialogs";

const GUARD_MS = 600;

export const newestSeen = (chat: Chat) =>
  chat.messages.reduce<number | undefined>(
    (newest, { id, direction }) => (direction === "in" ? Math.max(newest ?? id, id) : newest),
    undefined,
  );

export interface Guard {
  /** False for a moment after what is on screen has changed. */
  ready: boolean;
  /** The last attempt came too soon. */
  refused: boolean;
  /** Whether a press that began at this time may go ahead. */
  passes: (pressedAt?: number) => boolean;
  /** Starts the wait again, as for a second confirmation. */
  restart: () => void;
}

export function useGuard(chat: Chat, covered: boolean): Guard {
  const [restarts, setRestarts] = useState(0);
  const [refused, setRefused] = useState(false);
  const [readyFor, setReadyFor] = useState("");
  const onScreen = [
    chat.draft?.id,
    newestSeen(chat),
    chat.last_send?.message_id,
    covered,
    !!dialog.value,
    visible.value,
    expired.value,
    restarts,
  ].join();
  const shown = useRef({ onScreen: "", readyAt: Infinity }).current;
  if (shown.onScreen !== onScreen) Object.assign(shown, { onScreen, readyAt: Infinity });

  // An effect runs after painting, so the wait counts from when the change could be seen.
  useEffect(() => {
    const timer = setTimeout(() => {
      if (shown.onScreen !== onScreen) return;
      shown.readyAt = performance.now();
      setReadyFor(`${onScreen} ${shown.readyAt}`);
    }, GUARD_MS);
    return () => clearTimeout(timer);
  }, [onScreen, shown]);

  return {
    ready: readyFor === `${onScreen} ${shown.readyAt}`,
    refused,
    passes(pressedAt = performance.now()) {
      const passed = pressedAt >= shown.readyAt;
      setRefused(!passed);
      return passed;
    },
    restart() {
      shown.readyAt = Infinity;
      setRestarts((count) => count + 1);
    },
  };
}
