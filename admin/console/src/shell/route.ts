import { computed, signal } from "@preact/signals";

import { afterDrawing } from "./drawing";

const address = signal(location.hash);
addEventListener("hashchange", () => (address.value = location.hash));

/** `#/conversations/7?a=b` has the path `/conversations/7` and the parts `conversations` and `7`. */
export const route = computed(() => {
  const [path = "", query] = address.value.slice(1).split("?");
  return { path, parts: path.split("/").filter(Boolean), query: new URLSearchParams(query) };
});

/** For whatever need not be drawn again with each conversation. */
export const place = computed(() => route.value.parts[0] ?? "");

/** Unlike setting `location.hash`, this shows the new place without waiting for an event. */
export function go(path: string, how: "pushState" | "replaceState" = "pushState") {
  history[how](null, "", `#${path}`);
  address.value = location.hash;
}

/** Like `go`, but the browser hears of it only once it is on screen. */
export function show(path: string) {
  address.value = `#${path}`;
  afterDrawing(() => address.value === `#${path}` && location.hash !== address.value && go(path));
}

export const withQuery = (path: string, query: Record<string, string | undefined>) =>
  `${path}?${new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : [])))}`;
