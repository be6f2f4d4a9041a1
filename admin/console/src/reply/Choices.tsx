import type { JSX } from "preact";

import { press } from "../shell/keys";

interface Choice {
  title: string;
  text: string;
  /** Unset if it cannot be chosen. */
  choose?: () => void;
}

export function Choices({ choices, none }: { choices: Choice[]; none: string }) {
  if (!choices.length) return <p class="hint">{none}</p>;
  return (
    <div class="choices">
      {choices.map(({ title, text, choose }) => (
        <button type="button" disabled={!choose} onClick={choose}>
          <span class="hint">{title}</span>
          <span class="text" dir="auto">
            {text}
          </span>
        </button>
      ))}
    </div>
  );
}

/** For an element around the choices and their search box: arrows move, and Enter in the box takes the first. */
export function moveAmongChoices(event: JSX.TargetedKeyboardEvent<HTMLElement>) {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, .choices button:enabled")];
  const place = stops.indexOf(event.target as HTMLElement);
  press(event, {
    ArrowDown: () => stops[place + 1]?.focus(),
    ArrowUp: () => stops[place - 1]?.focus(),
    Enter: event.target instanceof HTMLInputElement && (() => stops[place + 1]?.click()),
  });
}
