import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ignoreHeldEnter, shieldTap } from "../boards/tap_shield.ts";

/** A modal dialog, open for as long as it is rendered. */
export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    shieldTap();
    // The browser gives the focus back when a dialog closes, but not when it is removed.
    return () =>
      queueMicrotask(() => {
        shieldTap();
        const adrift = document.activeElement === document.body;
        if (adrift && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
      });
  }, []);
  return (
    <dialog
      ref={dialog}
      class="dialog"
      aria-label={props.title}
      onClose={props.onClose}
      onKeyDown={ignoreHeldEnter}
    >
      <h2>{props.title}</h2>
      {props.children}
      <button
        type="button"
        class="button quiet icon close"
        aria-label="Close"
        onClick={props.onClose}
      >
        <X />
      </button>
    </dialog>
  );
}

/** Whether a button's dialog is shown. */
export function useDialog() {
  const [shown, setShown] = useState(false);
  return { shown, open: () => setShown(true), close: () => setShown(false) };
}
