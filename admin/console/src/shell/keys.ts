import { useLayoutEffect, useRef } from "preact/hooks";

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

/** Safari ends a composition before its last keydown, which only the key code gives away. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** Such as `j`, `?` or `Mod+Enter`. Empty for a key that is held or belongs to an input method. */
export function nameOfKey(event: KeyboardEvent) {
  // A browser's autofill sends keydown with no key.
  if (!event.key || event.repeat || event.altKey || isComposing(event)) return "";
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return event.ctrlKey || event.metaKey ? `Mod+${key}` : key;
}

type Bindings = Record<string, (() => unknown) | false | undefined>;

export function press(event: KeyboardEvent, bindings: Bindings) {
  const action = bindings[nameOfKey(event)];
  if (!action) return;
  event.preventDefault();
  action();
}

export const isTyping = () =>
  !!document.activeElement?.matches("input, textarea, select") || !!document.querySelector("dialog[open]");

const TYPING_MS = 1500;
let lastCharacter: KeyboardEvent | undefined;
let strayAt = -Infinity;
addEventListener(
  "keydown",
  (event) => {
    // Only now is it known that nothing took the key before.
    if (lastCharacter && !lastCharacter.defaultPrevented) strayAt = lastCharacter.timeStamp;
    lastCharacter = /^\S$/.test(nameOfKey(event)) && !isTyping() ? event : undefined;
  },
  { capture: true },
);

/** For a key that must not act as part of a reply begun outside the editor, such as the full stop of "Ok." */
export const unlessMidWord = (action: () => unknown) => () =>
  performance.now() - strayAt > TYPING_MS && action();

/** Keys for the whole page. They rest while a field has the focus or a dialog is open. */
export function useKeys(bindings: Bindings) {
  const latest = useRef(bindings);
  latest.current = bindings;
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      if (!event.defaultPrevented && !isTyping()) press(event, latest.current);
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}
