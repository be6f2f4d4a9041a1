// The optional sound and browser notification when a customer's message makes work.
import { onChange } from "../api/live";
import { t } from "../i18n/language";
import { preference } from "./preferences";

const QUIET_MS = 3000;

export const sound = preference("sound", ["on", "off"], "off");
export const notifications = preference("notifications", ["on", "off"], "off");

let audio: AudioContext | undefined;

export function chime() {
  audio ??= new AudioContext();
  void audio.resume();
  const start = audio.currentTime;
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio);
  tone.frequency.setValueAtTime(880, start + 0.12);
  volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(start + 0.5);
}

export async function allowNotifications() {
  return "Notification" in window && (await Notification.requestPermission()) === "granted";
}

function notify() {
  try {
    // No name or text: notifications show on locked screens.
    const body = t("A customer is waiting.", "有客户在等待回复。");
    new Notification("Countersign", { body, tag: "arrival", icon: "/icon.svg" }).onclick = () => focus();
  } catch {
    // Phones allow notifications only from a service worker.
    notifications.value = "off";
  }
}

export function announceArrivals() {
  let lastAt = 0;
  onChange(({ arrivals }, firstHand) => {
    if (!arrivals || !firstHand || Date.now() - lastAt < QUIET_MS) return;
    lastAt = Date.now();
    if (sound.value === "on") chime();
    if (notifications.value === "on" && !document.hasFocus()) notify();
  });
}
