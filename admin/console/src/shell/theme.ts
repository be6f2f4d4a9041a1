import { computed, effect } from "@preact/signals";

import { mediaQuery, preference } from "./preferences";

export const theme = preference("theme", ["system", "light", "dark"], "system");

const systemIsDark = mediaQuery("(prefers-color-scheme: dark)");
export const isDark = computed(() =>
  theme.value === "system" ? systemIsDark.value : theme.value === "dark",
);

effect(() => {
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
});
