import "./tap_shield.css";
import { isByKey, REPEAT_MS, repeatReach } from "./gesture.ts";

/** Nobody answers what they see sooner than this. */
const REACTION_MS = 250;

// An event would keep its target's whole screen in memory, so only its numbers are kept.
let lastReach: number | undefined;
/** Where the latest input was, if it was a tap or a click. */
let lastTap: { x: number; y: number } | undefined;

function note(event: Event): void {
  if (event.type === "pointerdown") lastReach = repeatReach(event as PointerEvent);
  const click = event.type === "click" ? (event as MouseEvent) : undefined;
  lastTap = click && !isByKey(click) ? { x: click.clientX, y: click.clientY } : undefined;
}

for (const type of ["pointerdown", "keydown", "click"]) {
  globalThis.addEventListener?.(type, note, true);
}

/**
 * For when something new comes under the pointer. Covers the place of the tap that brought it for a
 * moment, so that the second half of a double tap reaches nothing there. If that is the `usual`
 * choice, which a player in a hurry taps on sight, the moment is shorter.
 */
export function shieldTap(usual?: Element | null): void {
  if (!lastTap || !lastReach) return;
  const { x, y } = lastTap;
  const lengthMs = usual?.contains(document.elementFromPoint(x, y)) ? REACTION_MS : REPEAT_MS;
  // A dialog or a view that fills the window lies over all that is outside it.
  const top = document.querySelector("dialog[open]") ?? document.querySelector("[popover=manual]");
  const cover = (top ?? document.body).appendChild(document.createElement("div"));
  cover.className = "tap-shield";
  Object.assign(cover.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${2 * lastReach}px`,
  });
  cover.onmousedown = (event) => event.preventDefault();
  setTimeout(() => cover.remove(), lengthMs);
}

/** A key listener for where an Enter that is held down would go on to press what it has brought up. */
export function ignoreHeldEnter(event: KeyboardEvent): void {
  const onButton = event.target instanceof HTMLButtonElement;
  if (onButton && event.repeat && event.key === "Enter") event.preventDefault();
}
