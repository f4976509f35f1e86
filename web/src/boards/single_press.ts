import { REPEAT_MS } from "./gesture.ts";
import { shieldTap } from "./tap_shield.ts";

const lastPressed = new WeakMap<EventTarget, number>();

/**
 * The click handler of a button that takes a double press as one. It is for a button whose action
 * can be repeated, or brings something else under the finger.
 */
export function singlePress(onPress: () => unknown) {
  return (event: MouseEvent): void => {
    const button = event.currentTarget ?? document;
    if (event.timeStamp - (lastPressed.get(button) ?? -Infinity) < REPEAT_MS) return;
    lastPressed.set(button, event.timeStamp);
    onPress();
    shieldTap();
  };
}
