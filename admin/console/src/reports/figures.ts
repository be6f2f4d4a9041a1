import { t } from "../i18n/language";

const NOTHING = "–";

export const count = (value: number) => value.toLocaleString("en");

export const percent = (share: number | null) =>
  share === null ? NOTHING : `${Math.round(share * 1000) / 10}%`;

/** To the two largest units, kept on one line. */
export function timeTaken(seconds: number | null) {
  if (seconds === null) return NOTHING;
  const whole = Math.round(seconds);
  const parts: [number, string][] = [
    [Math.floor(whole / 86_400), t(" d", "天")],
    [Math.floor(whole / 3600) % 24, t(" h", "小时")],
    [Math.floor(whole / 60) % 60, t(" min", "分")],
    [whole % 60, t(" s", "秒")],
  ];
  const first = parts.findIndex(([amount]) => amount > 0);
  if (first < 0) return t("0 s", "0秒");
  return parts
    .slice(first, first + 2)
    .filter(([amount]) => amount > 0)
    .map(([amount, unit]) => amount + unit)
    .join(t(" ", ""))
    .replaceAll(" ", "\u00a0");
}
