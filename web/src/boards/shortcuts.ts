import { useLayoutEffect, useRef } from "preact/hooks";

const TEXT_FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select, dialog";
/** These keep their arrows, but leave letters and digits to the page. */
const YIELDING_FIELDS = "input[type=range], [data-keys-first] select";

/** Whether a key or a paste is meant for a field or a dialog, and not for the page. */
export function isForField(event: Event): boolean {
  const { target } = event;
  if (!(target instanceof Element)) return false;
  const letter = event instanceof KeyboardEvent && /^\S$/.test(event.key);
  if (letter && target.matches(YIELDING_FIELDS) && !target.closest("dialog")) return false;
  return target.closest(TEXT_FIELDS) !== null;
}

function chordOf(event: KeyboardEvent): string {
  if (!event.ctrlKey && !event.metaKey) return event.key;
  return `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}`;
}

/** Keys for the whole page, such as "f" or "Ctrl+Shift+z". Ctrl stands for the Command key too. */
export function useShortcuts(actions: Record<string, (() => unknown) | undefined>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const action = latest.current[chordOf(event)];
      if (!action || event.altKey || event.defaultPrevented || isForField(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}
