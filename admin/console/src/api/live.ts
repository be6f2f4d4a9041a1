// One event stream serves all of a browser's tabs, since it allows only six connections to a host.
import { effect, signal } from "@preact/signals";

import { active, checkSession } from "./session";

export interface Change {
  conversations: number[];
  everything: boolean;
  arrivals: boolean;
}
type News = { change: Change } | { connected: boolean } | { ended: true };

const LONGEST_RETRY_MS = 4000;

export const connected = signal(true);

const otherTabs = new BroadcastChannel("events");
const listeners = new Set<(change: Change, firstHand: boolean) => void>();

/** `firstHand` is true in just one tab. */
export function onChange(listener: (change: Change, firstHand: boolean) => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function hear(news: News, firstHand: boolean) {
  if ("ended" in news) return void checkSession();
  connected.value = "change" in news || news.connected;
  if ("change" in news && active.peek()) listeners.forEach((listener) => listener(news.change, firstHand));
}
otherTabs.onmessage = ({ data }: MessageEvent<News>) => hear(data, false);

function tell(news: News) {
  otherTabs.postMessage(news);
  hear(news, true);
}

/** Keeps a stream open until the function that it gives is called. */
function openStream() {
  let source: EventSource;
  let timer = 0;
  let failures = 0;
  const connect = () => {
    source = new EventSource("/api/v1/events");
    source.addEventListener("changed", ({ data }: MessageEvent<string>) => {
      failures = 0;
      tell({ change: JSON.parse(data) as Change });
    });
    source.addEventListener("ended", () => tell({ ended: true }));
    // The browser gives up for good on an error status, such as a proxy's during a restart.
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) tell({ ended: true });
      source.close();
      if (failures > 0) tell({ connected: false });
      timer = setTimeout(connect, Math.min(250 * 2 ** failures++, LONGEST_RETRY_MS));
    };
  };
  connect();
  return () => {
    clearTimeout(timer);
    source.close();
  };
}

/** Streams whenever this tab holds the lock. A tab in view takes it, as a hidden holder may be frozen. */
function streamInTurn(steal: boolean) {
  const leaving = new AbortController();
  let stop: (() => void) | undefined;
  const lead = () =>
    new Promise<void>((release) => {
      if (leaving.signal.aborted) return release();
      stop = openStream();
      leaving.signal.addEventListener("abort", () => release());
    });
  const request = (options: LockOptions): void =>
    void navigator.locks.request("events", options, lead).catch(() => {
      stop?.();
      if (!leaving.signal.aborted) request({ signal: leaving.signal });
    });
  request(steal ? { steal } : { signal: leaving.signal });
  return () => {
    leaving.abort();
    stop?.();
  };
}

export const visible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => (visible.value = !document.hidden));

effect(() => {
  if (!active.value) return;
  // Plain HTTP away from localhost has no locks. There, only tabs in view stream.
  if (isSecureContext) return streamInTurn(visible.value);
  return visible.value ? openStream() : undefined;
});
