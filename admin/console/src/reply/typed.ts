// What a person has typed as a reply, and what it was written against.
import type { Chat, Draft } from "../api/types";
import type { Attached } from "../conversation/Attachment";
import { unsentStore } from "../shell/unsent";

export interface Typed {
  text: string;
  /** The prepared text that this began as. */
  original: string | null;
  /** The `ref` of each inserted FAQ answer. */
  sources: string[];
  file: Attached | null;
  /** The pending draft and the last reply as the writer knew them. */
  replaces: number | null;
  lastSend: number | null;
  /** It is on the server as the draft `replaces`, and is kept in case a colleague replaces that. */
  saved: boolean;
}

const store = unsentStore<Typed>("replies");

export const standing = (chat: Chat) => ({
  replaces: chat.draft?.id ?? null,
  lastSend: chat.last_send?.message_id ?? null,
});

export const preparedText = (draft: Draft | null) =>
  draft?.origin === "person" ? draft.original : (draft?.text ?? null);

export function typedIn(chat: Chat) {
  const typed = store.get(chat.id);
  const isOnServer =
    typed?.saved &&
    (chat.draft?.id === typed.replaces || chat.messages.some((one) => one.draft_id === typed.replaces));
  return isOnServer ? undefined : typed;
}

/** What is in the editor, or would be on opening it. Only the pending draft, never a blocked one, starts an edit. */
export function editorContent(chat: Chat): Typed {
  const { draft } = chat;
  return (
    typedIn(chat) ?? {
      text: draft?.text ?? "",
      original: preparedText(draft),
      sources: [],
      file: draft?.file ?? null,
      saved: false,
      ...standing(chat),
    }
  );
}

export function edit(chat: Chat, change: Partial<Typed> = {}) {
  store.set(chat.id, { ...editorContent(chat), saved: false, ...change });
}

export const markSaved = (id: number, typed: Typed, draft: Draft) =>
  store.set(id, { ...typed, replaces: draft.id, saved: true });

export const discardTyped = (id: number) => store.set(id, undefined);

export const forgetSaved = (id: number) => store.get(id)?.saved && discardTyped(id);

export const hasContent = (typed: Typed) => !!(typed.text.trim() || typed.file);

export function hasTyped(id: number) {
  const typed = store.get(id);
  return !!typed && !typed.saved && hasContent(typed);
}

/** Someone else has changed the draft or replied since this was begun. */
export function isOvertaken(chat: Chat, typed: Typed) {
  const { replaces, lastSend } = standing(chat);
  return typed.replaces !== replaces || typed.lastSend !== lastSend;
}

export const saysTheSame = (draft: Draft, typed: Typed) =>
  draft.text === typed.text && draft.file?.id === typed.file?.id;
