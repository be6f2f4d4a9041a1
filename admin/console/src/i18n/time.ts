import { computed, signal } from "@preact/signals";

import { session } from "../api/session";
import { t } from "./language";

const MINUTE = 60_000;

const tick = signal(0);
setInterval(() => tick.value++, 10_000);

/** Whatever reads this is shown again as time passes. */
function now() {
  void tick.value;
  return Date.now();
}

export const minutesSince = (time: string) => (now() - Date.parse(time)) / MINUTE;
export const minutesUntil = (time: string) => -minutesSince(time);

export function duration(minutes: number) {
  const whole = Math.floor(minutes);
  const hours = Math.floor(whole / 60);
  const days = Math.floor(hours / 24);
  if (whole < 1) return t("<1 min", "不到1分钟");
  if (hours < 1) return t(`${whole} min`, `${whole}分钟`);
  return days < 2 ? t(`${hours} h`, `${hours}小时`) : t(`${days} days`, `${days}天`);
}

export function ago(time: string) {
  const minutes = minutesSince(time);
  return minutes < 1 ? t("just now", "刚刚") : t(`${duration(minutes)} ago`, `${duration(minutes)}前`);
}

/** Times are the shop's, wherever the reader is. */
function formatIn(options: Intl.DateTimeFormatOptions) {
  return computed(() => {
    const locale = t("en-GB", "zh-CN");
    try {
      return new Intl.DateTimeFormat(locale, { ...options, timeZone: session.value?.time_zone ?? undefined });
    } catch {
      // The browser may not know a zone that the server does.
      return new Intl.DateTimeFormat(locale, options);
    }
  });
}

function formatter(options: Intl.DateTimeFormatOptions) {
  const format = formatIn(options);
  return (time: string) => format.value.format(new Date(time));
}

const inDigits = formatIn({ year: "numeric", month: "2-digit", day: "2-digit" });

/** The shop's day, such as 2027-03-31. */
export function today() {
  const parts = inDigits.value.formatToParts();
  return ["year", "month", "day"].map((name) => parts.find(({ type }) => type === name)?.value).join("-");
}

export const clockTime = formatter({ timeStyle: "short" });
export const day = formatter({ dateStyle: "medium" });
export const momentWithZone = formatter({ dateStyle: "medium", timeStyle: "long" });
export const moment = formatter({ dateStyle: "medium", timeStyle: "medium" });
