import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

import { translated } from "../i18n/server";

export type Tone = "plain" | "good" | "warn" | "bad" | "info" | "sales";

export interface Parent {
  children?: ComponentChildren;
}

interface ButtonProps extends Omit<JSX.IntrinsicElements["button"], "icon" | "class"> {
  icon?: LucideIcon;
  look?: "primary" | "danger" | "quiet" | "link";
  /** Names a button that has only an icon. */
  label?: string;
  hotkey?: string;
}

export function Button({ icon: Icon, look, label, hotkey, children, ...rest }: ButtonProps) {
  const title = [label, hotkey && `(${hotkey})`].filter(Boolean).join(" ") || undefined;
  return (
    <button type="button" class={`button ${look ?? ""}`} aria-label={label} title={title} {...rest}>
      {Icon && <Icon />}
      {children && <span class="words">{children}</span>}
      {hotkey && children && <kbd aria-hidden="true">{hotkey}</kbd>}
    </button>
  );
}

export const Badge = ({ tone = "plain", children }: Parent & { tone?: Tone }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

const NOTICE_ICONS = { good: CircleCheck, warn: TriangleAlert, bad: CircleAlert, info: Info };

export function Notice({ tone, children }: Parent & { tone: keyof typeof NOTICE_ICONS }) {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

export function Empty({ icon: Icon, title, children }: Parent & { icon: LucideIcon; title: string }) {
  return (
    <div class="empty">
      <Icon />
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

/** What someone else wrote. As a block of its own, its direction cannot reach the words around it. */
export const Text = ({ children }: Parent) => (
  <div class="text" dir="auto">
    {children}
  </div>
);

/** A sentence that may have `code` in backticks, translated if it is the server's. */
export const Sentence = ({ text }: { text: string }) => (
  <>
    {translated(text)
      .split("`")
      .map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}
  </>
);

/** Rows with no value are left out. */
export function Facts({ rows }: { rows: [name: string, value: ComponentChildren][] }) {
  return (
    <dl class="facts">
      {rows.map(
        ([name, value]) =>
          !!value && (
            <>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </>
          ),
      )}
    </dl>
  );
}

export const dotted = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join(" · ");
