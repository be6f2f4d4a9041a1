import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";

import { t } from "../i18n/language";
import { explain } from "../i18n/server";
import { unlessMidWord, useKeys } from "../shell/keys";
import { Button } from "./basics";

interface Toast {
  text: string;
  seconds?: number;
  failed?: boolean;
  /** Offered, with a countdown, for as long as the toast lasts. */
  undo?: () => Promise<unknown>;
}
type Shown = Toast & { id: number; endsAt: number };

const MOST_SHOWN = 3;
const toasts = signal<Shown[]>([]);
let lastId = 0;

export function dismiss(id: number) {
  toasts.value = toasts.value.filter((shown) => shown.id !== id);
}

export function toast(text: string, options: Omit<Toast, "text"> = {}) {
  const id = ++lastId;
  const life = (options.seconds ?? 4) * 1000;
  toasts.value = [...toasts.value, { ...options, text, id, endsAt: Date.now() + life }].slice(-MOST_SHOWN);
  setTimeout(() => dismiss(id), life);
  return id;
}

export function reword(id: number, text: string) {
  toasts.value = toasts.value.map((shown) => (shown.id === id ? { ...shown, text } : shown));
}

export const toastFailure = (error: unknown, lead = "") =>
  toast(lead + explain(error), { failed: true, seconds: 10 });

/** Runs an action that has no form of its own to show a failure in. */
export async function attempt(action: () => Promise<unknown>, done?: string) {
  try {
    await action();
    if (done) toast(done);
  } catch (error) {
    toastFailure(error);
  }
}

function undo(shown: Shown) {
  dismiss(shown.id);
  if (shown.undo) void attempt(shown.undo);
}

function Countdown({ endsAt }: { endsAt: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 200);
    return () => clearInterval(timer);
  }, []);
  return (
    <span class="countdown" aria-hidden="true">
      {Math.max(0, Math.ceil((endsAt - now) / 1000))}
    </span>
  );
}

export function Toasts() {
  const undoable = toasts.value.findLast((shown) => shown.undo);
  useKeys({ u: undoable && unlessMidWord(() => undo(undoable)) });
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((shown) => (
        <div key={shown.id} class={shown.failed ? "toast failed" : "toast"}>
          {shown.undo && <Countdown endsAt={shown.endsAt} />}
          <span class="grow">{shown.text}</span>
          {shown.undo ? (
            <Button hotkey={shown === undoable ? "U" : undefined} onClick={() => undo(shown)}>
              {t("Undo", "撤回")}
            </Button>
          ) : (
            <Button icon={X} label={t("Dismiss", "关闭提示")} onClick={() => dismiss(shown.id)} />
          )}
        </div>
      ))}
    </div>
  );
}
