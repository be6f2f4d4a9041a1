import { signal } from "@preact/signals";

import { myName } from "../api/session";

const forgetters: ((id: number) => void)[] = [];

/** Text not yet sent, by conversation or file. It outlives a reload, and is only ever given to its writer. */
export function unsentStore<Value>(name: string) {
  type Stored = { owner?: string; values?: Record<string, Value | undefined> };
  const stored = signal(JSON.parse(sessionStorage.getItem(name) ?? "{}") as Stored);
  const mine = () => (stored.value.owner === myName.value ? stored.value.values : undefined);
  function set(id: number | string, value: Value | undefined) {
    stored.value = { owner: myName.value, values: { ...mine(), [id]: value } };
    sessionStorage.setItem(name, JSON.stringify(stored.value));
  }
  forgetters.push((id) => set(id, undefined));
  return { get: (id: number | string) => mine()?.[id], set };
}

export const forgetUnsent = (id: number) => forgetters.forEach((forget) => forget(id));
