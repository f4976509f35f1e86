import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Timer } from "./timer.ts";

const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
const TAKE_SPACE = "button, input, select, summary";
/** These begin a reload, a step back or a change of window or volume, and so stop nothing. */
const BROWSER_KEYS = /^(Control|Alt|Meta|F\d+|Browser.+|Audio.+|Media.+)$/;

function isOn({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.matches(selector);
}

function isForPage(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.altKey || event.metaKey || BROWSER_KEYS.test(event.key)) return false;
  return !isOn(event, TEXT_FIELDS) && !document.querySelector("dialog[open]");
}

/** Works the timer from the keys, and from presses on the `pad`, which only a real cube has. */
export function useTimerInput(timer: Timer, pad: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    /** The key's code or the pointer's id. Only its own release starts the timer. */
    let holder: string | number | undefined;
    /** A control keeps Space only if Tab led to it, or each solve would repeat the last click. */
    let tabbing = true;
    const phase = () => timer.watch.peek().phase;
    const onPad = ({ target }: Event) => target instanceof Node && !!pad.current?.contains(target);
    const press = (by: string | number, { timeStamp }: Event) => {
      const before = phase();
      timer.press(timeStamp);
      if (phase() !== before) holder = by;
      pad.current?.focus({ preventScroll: true });
    };
    const release = (by: string | number, { timeStamp }: Event) => {
      if (by !== holder) return;
      holder = undefined;
      timer.release(timeStamp);
    };
    const isTimers = (event: KeyboardEvent) => {
      if (phase() === "running" || (event.repeat && event.code === holder)) return true;
      if (onPad(event)) return event.key === " " || event.key === "Enter";
      return event.key === " " && !(tabbing && isOn(event, TAKE_SPACE));
    };
    const keyDown = (event: KeyboardEvent) => {
      if (event.key === "Tab") tabbing = true;
      if (!isForPage(event)) return;
      if (event.key === "Escape") {
        if (!event.repeat) timer.abandon();
      } else if (timer.task.peek().onScreen) {
        // A held letter would go on turning, and so start the next scramble's time.
        if (event.repeat && /^[a-z]$/i.test(event.key)) event.preventDefault();
      } else if (isTimers(event)) {
        event.preventDefault();
        if (!event.repeat) press(event.code, event);
      }
    };
    const pointerDown = (event: PointerEvent) => {
      tabbing = false;
      if (!pad.current || event.button !== 0 || document.querySelector("dialog[open]")) return;
      if (phase() !== "running" && !onPad(event)) return;
      // Or a mouse would take the focus off the pad.
      event.preventDefault();
      press(event.pointerId, event);
    };
    const leaving = new AbortController();
    const options = { signal: leaving.signal, capture: true };
    addEventListener("keydown", keyDown, options);
    addEventListener("keyup", (event) => release(event.code, event), options);
    addEventListener("pointerdown", pointerDown, options);
    addEventListener("pointerup", (event) => release(event.pointerId, event), options);
    addEventListener(
      "pointercancel",
      (event) => event.pointerId === holder && timer.interrupt(),
      options,
    );
    addEventListener("blur", () => timer.interrupt(), { signal: leaving.signal });
    return () => leaving.abort();
  }, [timer]);
}
