import { effect } from "@preact/signals";

import { preference } from "../shell/preferences";

export const language = preference(
  "language",
  ["en", "zh"],
  navigator.language.startsWith("zh") ? "zh" : "en",
);

/** Every string is written where it is used, in both languages, so that neither can be left out. */
export const t = (english: string, chinese: string) => (language.value === "zh" ? chinese : english);

/** A string in a table, which is read with `t(...words)` when it is shown. */
export type Words = readonly [english: string, chinese: string];

/** Turns a table into a function that names a value. A value that it lacks is shown as it is spelt. */
export function labels<Key extends string>(table: Record<Key, Words>) {
  const known = new Map<string, Words>(Object.entries(table));
  return (key: string) => {
    const words = known.get(key);
    return words ? t(...words) : key.replaceAll("_", " ");
  };
}

effect(() => {
  document.documentElement.lang = t("en", "zh-Hans");
});
