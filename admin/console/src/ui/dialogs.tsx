import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { t } from "../i18n/language";
import { Button, type Parent } from "./basics";
import { Form, type FormProps } from "./forms";

interface ModalProps extends Parent {
  label: string;
  look?: string;
  /** Without it, the dialog cannot be dismissed. */
  onClose?: () => void;
}

export function Modal({ label, look, onClose, children }: ModalProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input, textarea, select")?.focus();
    // Closing gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={look}
      aria-label={label}
      onCancel={(event) => {
        event.preventDefault();
        onClose?.();
      }}
      // Browsers let a second Escape through whatever the page says.
      onClose={({ currentTarget: dialog }) =>
        dialog.isConnected && (onClose ? onClose() : dialog.showModal())
      }
    >
      {children}
    </dialog>
  );
}

export const dialog = signal<{ title: string; body: ComponentChildren } | null>(null);

export const closeDialog = () => void (dialog.value = null);

// A dialog belongs to the screen that opened it.
addEventListener("hashchange", closeDialog);

export function showDialog(title: string, body: ComponentChildren) {
  dialog.value = { title, body };
}

/** A dialog with a form. It closes on success, unless `onSubmit` has shown another. */
export function ask(title: string, { onSubmit, ...form }: FormProps) {
  showDialog(
    title,
    <Form
      {...form}
      beside={<Button onClick={closeDialog}>{t("Cancel", "取消")}</Button>}
      onSubmit={async (...given) => {
        const shown = dialog.value;
        await onSubmit(...given);
        if (dialog.value === shown) closeDialog();
      }}
    />,
  );
}

/** Asks before something that cannot be undone. */
export function confirmDanger(title: string, consequence: string, submit: string, onSubmit: () => unknown) {
  ask(title, { submit, onSubmit, danger: true, children: <p>{consequence}</p> });
}

export function Dialogs() {
  if (!dialog.value) return null;
  const { title, body } = dialog.value;
  return (
    <Modal key={title} label={title} onClose={closeDialog}>
      <header class="heading">
        <h2>{title}</h2>
        <Button look="quiet" icon={X} label={t("Close", "关闭")} onClick={closeDialog} />
      </header>
      {body}
    </Modal>
  );
}
