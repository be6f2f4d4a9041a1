// Days are plain dates, such as 2027-03-31. They are reckoned in UTC, where every day is as long as the next.
import { t, type Words } from "../i18n/language";
import { today } from "../i18n/time";

const DAY_MS = 86_400_000;

export interface Period {
  from: string;
  until: string;
}

const addDays = (day: string, days: number) =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

const lastDays = (days: number, until = today()) => ({ from: addDays(until, 1 - days), until });
const monthUntil = (until: string) => ({ from: `${until.slice(0, 8)}01`, until });

/** The period of the same length that ends where this one begins. */
export const periodBefore = ({ from, until }: Period) =>
  lastDays((Date.parse(until) - Date.parse(from)) / DAY_MS + 1, addDays(from, -1));

export const PRESETS = {
  today: { name: ["Today", "今天"], period: () => lastDays(1) },
  yesterday: { name: ["Yesterday", "昨天"], period: () => periodBefore(lastDays(1)) },
  week: { name: ["Last 7 days", "最近 7 天"], period: () => lastDays(7) },
  month: { name: ["Last 30 days", "最近 30 天"], period: () => lastDays(30) },
  quarter: { name: ["Last 90 days", "最近 90 天"], period: () => lastDays(90) },
  thisMonth: { name: ["This month", "本月"], period: () => monthUntil(today()) },
  lastMonth: {
    name: ["Last month", "上月"],
    period: () => monthUntil(addDays(monthUntil(today()).from, -1)),
  },
} satisfies Record<string, { name: Words; period: () => Period }>;

export type Preset = keyof typeof PRESETS;

const dayFormat = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(t("en-GB", "zh-CN"), { ...options, timeZone: "UTC" });

export function dayNames(days: string[]) {
  const format = dayFormat({
    day: "numeric",
    month: "short",
    year: days.length > 365 ? "numeric" : undefined,
  });
  return days.map((day) => format.format(Date.parse(day)));
}

export const dayName = (day: string) => dayFormat({ dateStyle: "medium" }).format(Date.parse(day));
export const monthName = (month: string) =>
  dayFormat({ month: "long", year: "numeric" }).format(Date.parse(month));
