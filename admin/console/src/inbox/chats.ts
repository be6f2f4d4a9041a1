// The open conversation, and the next one, which is read ahead so that moving on needs no wait.
import { computed, effect, signal, untracked } from "@preact/signals";

import { api, background, byId, call, type Client } from "../api/client";
import { coalesce } from "../api/coalesce";
import { onChange } from "../api/live";
import { active } from "../api/session";
import type { Chat } from "../api/types";
import { afterDrawing } from "../shell/drawing";
import { go, route, show } from "../shell/route";
import { neighbour, nextAfter } from "./queues";

const REST_MS = 20;

export const openId = computed(() => {
  const [place, id] = route.value.parts;
  return place === "conversations" ? Number(id) || 0 : null;
});
const nextId = computed(() =>
  openId.value ? (nextAfter(openId.value) ?? neighbour(openId.value, 1)) : undefined,
);

function watch(id: number) {
  const state = signal<{ chat?: Chat; error?: unknown }>({});
  let started = 0;
  let shown = 0;
  async function read(client: Client) {
    const turn = ++started;
    const outcome = await call(client.GET("/conversations/{id}", byId(id))).then(
      (chat) => ({ chat }),
      (error: unknown) => ({ chat: state.value.chat, error }),
    );
    if (turn < shown) return;
    shown = turn;
    state.value = outcome;
  }
  return { state, read, refresh: coalesce(() => read(background), REST_MS) };
}

const watched = new Map<number, ReturnType<typeof watch>>();

function watcher(id: number) {
  const found = watched.get(id) ?? watch(id);
  watched.set(id, found);
  return found;
}

export const chatState = (id: number) => watcher(id).state.value;

export const reloadChat = async (id: number) => watched.get(id)?.read(api);

/** Makes a change, and shows how things then stand, whether or not it was allowed. */
export async function changeChat<Result>(id: number, change: Promise<Result>) {
  try {
    return await change;
  } finally {
    await reloadChat(id);
  }
}

export const openChat = (id: number) => go(`/conversations/${id}`);

/** Leaves a conversation that has been dealt with, unless the person already has. Gives where it went. */
export function moveOn(id: number) {
  const next = openId.value === id ? nextAfter(id) : undefined;
  if (next) show(`/conversations/${next}`);
  return next;
}

effect(() => {
  const id = openId.value;
  if (!active.value || id === null) return;
  const { state, read } = watcher(id);
  if (state.peek().chat) return afterDrawing(() => read(api));
  untracked(() => void read(api));
});

effect(() => {
  const wanted = [openId.value, nextId.value];
  for (const id of watched.keys()) if (!wanted.includes(id)) watched.delete(id);
  const next = nextId.value;
  if (active.value && next && !watched.has(next)) return afterDrawing(() => watcher(next).refresh());
});

onChange(({ conversations, everything }) => {
  for (const [id, { refresh }] of watched) if (everything || conversations.includes(id)) void refresh();
});
