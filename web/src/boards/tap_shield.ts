import "./tap_shield.css";
import { isByKey, REPEAT_MS } from "./gesture.ts";

/** The latest input, if it was a tap or a click. */
let lastTap: MouseEvent | undefined;

function note(event: Event): void {
  const click = event.type === "click" ? (event as MouseEvent) : undefined;
  lastTap = click && !isByKey(click) ? click : undefined;
}

for (const type of ["pointerdown", "keydown", "click"]) {
  globalThis.addEventListener?.(type, note, true);
}

/**
 * For when something new comes under the pointer. Covers the place of the tap that brought it for a
 * moment, so that the second half of a double tap reaches nothing there.
 */
export function shieldTap(): void {
  if (!lastTap) return;
  // A dialog or a view that fills the window lies over all that is outside it.
  const top = document.querySelector("dialog[open]") ?? document.querySelector("[popover=manual]");
  const cover = (top ?? document.body).appendChild(document.createElement("div"));
  cover.className = "tap-shield";
  Object.assign(cover.style, { left: `${lastTap.clientX}px`, top: `${lastTap.clientY}px` });
  cover.onmousedown = (event) => event.preventDefault();
  setTimeout(() => cover.remove(), REPEAT_MS);
}

/** A key listener for where an Enter that is held down would go on to press what it has brought up. */
export function ignoreHeldEnter(event: KeyboardEvent): void {
  const onButton = event.target instanceof HTMLButtonElement;
  if (onButton && event.repeat && event.key === "Enter") event.preventDefault();
}
