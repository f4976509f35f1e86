import { useLayoutEffect, useRef } from "preact/hooks";
import { hasTravelled } from "./gesture.ts";

const BOARDS = "[data-cell], canvas";
/** A drag on this moves only the camera, and so do the arrows after it. */
const CUBE_VIEW = "canvas:not(.chess-board *)";
const BOARD_KEYS = /^(Enter| |Arrow.*|Page.*)$/;

/**
 * A board takes the arrows, Home and End while it has the focus, which a press gives it too. This
 * keeps the given keys for the page until someone gets about by keyboard again.
 */
export function useKeysAfterPointer(actions: Record<string, (() => unknown) | undefined>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    let press: PointerEvent | undefined;
    let pointing = false;
    const isOn = ({ target }: Event, selector: string) =>
      target instanceof Element && target.matches(selector);
    const down = (event: PointerEvent) => {
      pointing = true;
      press = event;
    };
    const up = (event: PointerEvent) => {
      if (press && hasTravelled(press, event) && isOn(event, CUBE_VIEW)) pointing = false;
    };
    const take = (event: KeyboardEvent) => {
      const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (!pointing || modified || !(event.key in latest.current) || !isOn(event, BOARDS)) return;
      event.preventDefault();
      event.stopPropagation();
      latest.current[event.key]?.();
    };
    // A key that any user of this hook has taken never comes back up to the window.
    const travel = (event: KeyboardEvent) => {
      const onBoard = isOn(event, BOARDS) && BOARD_KEYS.test(event.key);
      if (onBoard || event.key === "Tab") pointing = false;
    };
    const leaving = new AbortController();
    const { signal } = leaving;
    addEventListener("pointerdown", down, { signal, capture: true });
    addEventListener("pointerup", up, { signal, capture: true });
    addEventListener("keydown", take, { signal, capture: true });
    addEventListener("keydown", travel, { signal });
    return () => leaving.abort();
  }, []);
}
