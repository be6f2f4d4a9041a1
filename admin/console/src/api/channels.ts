import { effect, signal } from "@preact/signals";

import { background, call } from "./client";
import { active } from "./session";
import type { Channel } from "./types";

const REFRESH_MS = 30_000;

export const channels = signal<Channel[]>([]);

export const channelNamed = (name: string) => channels.value.find((channel) => channel.name === name);

export async function refreshChannels() {
  // What is known stays; the next refresh tries again.
  const answer = await call(background.GET("/channels")).catch(() => null);
  if (answer) channels.value = answer.items;
}

effect(() => {
  if (!active.value) return;
  void refreshChannels();
  const timer = setInterval(refreshChannels, REFRESH_MS);
  return () => clearInterval(timer);
});
