import { useEffect, useState } from "preact/hooks";

import { background, byId, call } from "../api/client";
import { visible } from "../api/live";
import { active, mayReply } from "../api/session";
import type { Chat } from "../api/types";
import { afterDrawing } from "../shell/drawing";

const BEAT_MS = 10_000;

/** Tells colleagues that this conversation is open, and gives those who have it open too. */
export function useViewers({ id, viewers: known }: Chat) {
  const [viewers, setViewers] = useState(known);
  useEffect(() => setViewers(known), [known]);
  const watching = active.value && visible.value && mayReply.value;
  useEffect(() => {
    if (!watching) return;
    const say = (present: boolean) =>
      call(
        background.POST("/conversations/{id}/presence", { ...byId(id), body: { present }, keepalive: true }),
      ).then(
        (answer) => present && setViewers(answer.viewers),
        // Presence lapses by itself, and the next beat renews it.
        () => null,
      );
    const stayAway = afterDrawing(() => say(true));
    const timer = setInterval(() => void say(true), BEAT_MS);
    return () => {
      clearInterval(timer);
      stayAway();
      if (active.peek()) afterDrawing(() => say(false));
    };
  }, [id, watching]);
  return viewers;
}
