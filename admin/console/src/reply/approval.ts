import { useState } from "preact/hooks";

import { api, byId, call, Refusal } from "../api/client";
import { mayPrice, session } from "../api/session";
import type { Chat, Draft } from "../api/types";
import { t } from "../i18n/language";
import { changeChat, moveOn, openChat, openId, reloadChat } from "../inbox/chats";
import { nameOf } from "../inbox/customer";
import { beingApproved } from "../inbox/queues";
import { drawn } from "../shell/drawing";
import { isTyping } from "../shell/keys";
import { useAction } from "../ui/forms";
import { dismiss, reword, toast, toastFailure } from "../ui/toasts";
import { type Guard, newestSeen } from "./guard";
import {
  discardTyped,
  edit,
  forgetSaved,
  hasContent,
  isOvertaken,
  markSaved,
  saysTheSame,
  standing,
  type Typed,
  typedIn,
} from "./typed";

export const hasUnsourcedFigures = (draft: Draft) =>
  draft.findings.some(({ kind }) => kind.startsWith("unsourced_"));

export const isPossiblyAnswered = (draft: Draft) =>
  draft.findings.some(({ kind }) => kind === "possibly_answered");

const needsAcknowledging = (draft: Draft) => hasUnsourcedFigures(draft) || isPossiblyAnswered(draft);

const needsConfirming = (draft: Draft) => draft.high_risk || draft.sample || needsAcknowledging(draft);

export const isForSalesOnly = (draft: Draft) =>
  !mayPrice.value && (draft.needs_sales || draft.findings.some(({ kind }) => kind === "unsourced_money"));

const mayApprove = (draft: Draft) => draft.state === "pending" && !draft.obstacle && !isForSalesOnly(draft);

export async function recall(chatId: number, draftId: number) {
  await changeChat(chatId, call(api.POST("/drafts/{id}/recall", byId(draftId))));
  toast(t("Recalled. Nothing was sent.", "已撤回，消息没有发出。"));
  if (!isTyping()) openChat(chatId);
}

/** Silence, or a proxy's error, may come after the server has acted. */
const isCertain = (refusal: unknown) =>
  refusal instanceof Refusal && refusal.status > 0 && refusal.status < 500;

const notApproved = (name: string) => t(`Not approved for ${name}. `, `发给 ${name} 的回复未获批准。`);

const perhapsApproved = (name: string) =>
  t(
    `The reply to ${name} may have been approved: look before you answer again. `,
    `发给 ${name} 的回复可能已获批准，再次回复前请先查看。`,
  );

/** Moves on at once, however slow the network, and comes back if the server refuses. */
async function approve(chat: Chat, draft: Draft) {
  const name = nameOf(chat);
  const body = { seen: newestSeen(chat) ?? 0, acknowledge: needsAcknowledging(draft) };
  const next = moveOn(chat.id);

  const approval = drawn().then(() =>
    call(api.POST("/drafts/{id}/approve", { ...byId(draft.id), body, keepalive: true })),
  );
  const seconds = session.value?.undo_seconds;
  const undo = async () => {
    const refused = await approval.then(() => false, isCertain);
    if (!refused) await recall(chat.id, draft.id);
  };
  // Offered from the press on, or the undo key would still belong to the approval before.
  const offer = seconds && toast(t(`Approving for ${name}…`, `正在批准发给 ${name}…`), { seconds, undo });
  beingApproved.add(chat.id);
  try {
    await approval.finally(() => beingApproved.delete(chat.id));
  } catch (refusal) {
    if (offer) dismiss(offer);
    if (!next && openId.value === chat.id) throw refusal;
    toastFailure(refusal, isCertain(refusal) ? notApproved(name) : perhapsApproved(name));
    if (openId.value === next && !isTyping()) openChat(chat.id);
    return;
  }
  const approved = t(`Approved for ${name}`, `已批准发给 ${name}`);
  if (offer) reword(offer, approved);
  else toast(approved);
  // Out of the editor, the undo key works.
  document.querySelector<HTMLElement>(`[data-id="${chat.id}"] .reply :focus`)?.blur();
  await reloadChat(chat.id);
  forgetSaved(chat.id);
}

async function save(chat: Chat, typed: Typed) {
  const body = {
    text: typed.text,
    replaces: typed.replaces,
    sources: typed.sources,
    media_id: typed.file?.id,
  };
  const draft = await call(api.POST("/conversations/{id}/drafts", { ...byId(chat.id), body }));
  markSaved(chat.id, typed, draft);
  return draft;
}

/** The one path from a press to an approval. `chat` is what was on screen at the press. */
export function useApproval(chat: Chat, guard: Guard) {
  const { busy, error, run } = useAction();
  const [askedFor, setAskedFor] = useState("");
  const question = (draft: Draft) =>
    [draft.id, newestSeen(chat), ...draft.findings.map(({ text }) => text)].join();
  const typed = typedIn(chat);
  const overtaken = !busy && !!typed && isOvertaken(chat, typed);
  const confirming = !typed && !!chat.draft && askedFor === question(chat.draft);

  /** Whatever the refusal, the person then sees how things stand. */
  const act = (action: () => Promise<unknown>) =>
    run(() =>
      action().catch(async (refusal: unknown) => {
        if (openId.value !== chat.id) toastFailure(refusal, notApproved(nameOf(chat)));
        await reloadChat(chat.id);
        throw refusal;
      }),
    );

  async function decide() {
    const unchanged = chat.draft && (!typed || saysTheSame(chat.draft, typed));
    const draft = unchanged ? chat.draft : typed && (await save(chat, typed));
    if (!draft) return;
    if (unchanged && typed) discardTyped(chat.id);
    const asTyped = !typed || saysTheSame(draft, typed);
    if (asTyped && mayApprove(draft) && (confirming || !needsConfirming(draft))) return approve(chat, draft);
    if (!unchanged) await reloadChat(chat.id);
    if (openId.value !== chat.id) {
      toastFailure(t("It needs another look.", "请再查看一次。"), notApproved(nameOf(chat)));
    }
    if (mayApprove(draft) && needsConfirming(draft)) setAskedFor(question(draft));
    guard.restart();
  }

  const possible = typed ? hasContent(typed) : !!chat.draft && mayApprove(chat.draft);
  return {
    busy,
    error,
    overtaken,
    confirming,
    possible,
    act,
    cancel: () => setAskedFor(""),
    saveOnly: () => typed && act(() => changeChat(chat.id, save(chat, typed))),
    submit(pressedAt?: number) {
      if (busy || beingApproved.has(chat.id) || !possible || !guard.passes(pressedAt)) return;
      if (!overtaken) return void act(decide);
      edit(chat, standing(chat));
      guard.restart();
    },
  };
}

export type Approval = ReturnType<typeof useApproval>;
