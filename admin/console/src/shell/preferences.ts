import { effect, signal } from "@preact/signals";

/** A choice that this browser remembers. */
export function preference<Value extends string>(name: string, allowed: readonly Value[], usual: Value) {
  const chosen = signal(allowed.find((value) => value === localStorage.getItem(name)) ?? usual);
  effect(() =>
    chosen.value === usual ? localStorage.removeItem(name) : localStorage.setItem(name, chosen.value),
  );
  return chosen;
}

export function mediaQuery(query: string) {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}
