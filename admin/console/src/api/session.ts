import { batch, computed, signal } from "@preact/signals";

import { api, background, call, hasStatus, intercept } from "./client";
import type { Session } from "./types";

export const session = signal<Session | null>(null);
/** The sign-in has ended under an open page, which stays as it is until the person signs in again. */
export const expired = signal(false);
export const active = computed(() => !!session.value && !expired.value && !session.value.needs_totp);

export const myName = computed(() => session.value?.user.name ?? "");
export const isAdmin = computed(() => session.value?.user.role === "admin");
export const isAuditor = computed(() => session.value?.user.role === "auditor");
export const mayAudit = computed(() => isAdmin.value || isAuditor.value);
export const mayReply = computed(() => !!session.value && !isAuditor.value);
export const mayPrice = computed(
  () => isAdmin.value || (mayReply.value && !!session.value?.user.teams.includes("sales")),
);

// Tabs share one cookie, so each must learn when another signs in or out.
const otherTabs = new BroadcastChannel("session");
otherTabs.onmessage = ({ data }) => (data === "out" ? startAfresh() : void checkSession());

/** Leaves nothing of one person's work for the next. */
function startAfresh() {
  sessionStorage.clear();
  location.reload();
}

function adopt(next: Session) {
  if (session.value && myName.value !== next.user.name) return startAfresh();
  batch(() => {
    session.value = next;
    expired.value = false;
  });
}

let signIns = 0;

export function signedIn(next: Session) {
  signIns++;
  otherTabs.postMessage("in");
  adopt(next);
}

/** Asks who is signed in. Gives false if the server could not say. */
export async function checkSession() {
  const before = signIns;
  try {
    adopt(await call(background.GET("/session")));
  } catch (error) {
    if (!hasStatus(error, 401)) return false;
    if (before === signIns) expired.value = !!session.value;
  }
  return true;
}

export async function signOut() {
  await call(api.DELETE("/session")).catch((error: unknown) => {
    if (!hasStatus(error, 401)) throw error;
  });
  otherTabs.postMessage("out");
  history.replaceState(null, "", "#/");
  startAfresh();
}

intercept({
  onRequest({ request }) {
    const token = session.peek()?.csrf_token;
    if (token && request.method !== "GET") request.headers.set("X-CSRF-Token", token);
  },
  onResponse({ response, schemaPath }) {
    // A 403 may mean a changed role, or that two-step sign-in has become required.
    if ([401, 403].includes(response.status) && schemaPath !== "/session" && active.peek())
      void checkSession();
  },
});
