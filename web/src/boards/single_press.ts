import "./single_press.css";

/** Longer than the slowest double tap. */
const REPEAT_MS = 600;

const lastPressed = new WeakMap<EventTarget, number>();

/** Covers the place of a press for a moment, so that a second tap reaches nothing there. */
function shield({ clientX, clientY }: MouseEvent): void {
  const cover = document.body.appendChild(document.createElement("div"));
  cover.className = "press-shield";
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  cover.onmousedown = (event) => event.preventDefault();
  setTimeout(() => cover.remove(), REPEAT_MS);
}

/**
 * The click handler of a button that takes a double press as one. It is for a button whose deed
 * can be repeated, or brings something else under the finger.
 */
export function singlePress(onPress: () => unknown) {
  return (event: MouseEvent): void => {
    const button = event.currentTarget ?? document;
    if (event.timeStamp - (lastPressed.get(button) ?? -Infinity) < REPEAT_MS) return;
    lastPressed.set(button, event.timeStamp);
    onPress();
    const byKey = event.detail === 0;
    if (!byKey) shield(event);
  };
}
