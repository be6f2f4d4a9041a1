import { useCallback, useEffect, useRef, useState } from "preact/hooks";

import { api, background, type Client } from "./client";
import { active } from "./session";

export interface Resource<Data> {
  data?: Data;
  error?: unknown;
  reload: () => Promise<void>;
}

/** Reads on arrival, when `key` changes, after signing in again, and every `everyMs` if given. */
export function useResource<Data>(
  read: (client: Client) => Promise<Data>,
  key = "",
  everyMs = 0,
): Resource<Data> {
  const [state, setState] = useState<{ data?: Data; error?: unknown }>({});
  const latest = useRef({ read, turn: 0 }).current;
  latest.read = read;
  const load = useCallback(
    async (client: Client) => {
      const turn = ++latest.turn;
      const outcome = await latest.read(client).then(
        (data) => ({ data, error: undefined }),
        (error: unknown) => ({ error }),
      );
      if (turn === latest.turn) setState((before) => ({ ...before, ...outcome }));
    },
    [latest],
  );
  const signedIn = active.value;
  useEffect(() => {
    if (!signedIn) return;
    void load(api);
    const timer = everyMs ? setInterval(() => void load(background), everyMs) : 0;
    return () => clearInterval(timer);
  }, [load, key, everyMs, signedIn]);
  return { ...state, reload: () => load(api) };
}

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** Reads the first `count` pages as one. */
export async function readPages<Item>(read: (cursor?: string) => Promise<Page<Item>>, count: number) {
  let all = await read();
  for (let done = 1; done < count && all.next; done++) {
    const page = await read(all.next);
    all = { items: [...all.items, ...page.items], next: page.next };
  }
  return all;
}

/** A list that grows by a page at each call of `more`, which is unset at its end. */
export function usePages<Item>(read: (cursor?: string) => Promise<Page<Item>>, key = "") {
  const [wanted, setWanted] = useState({ key, count: 1 });
  const count = wanted.key === key ? wanted.count : 1;
  const pages = useResource(() => readPages(read, count), `${count} ${key}`);
  return { ...pages, more: pages.data?.next ? () => setWanted({ key, count: count + 1 }) : undefined };
}
