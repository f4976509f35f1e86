import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isByKey } from "./gesture.ts";
import { ignoreHeldEnter } from "./tap_shield.ts";

/** Longer than a double tap, and than a finger needs to stop once its target has changed. */
export const SETTLING_MS = 450;

/**
 * Props for a button that must never be pressed by a slip. It takes only a press that began after
 * its `meaning`, which should include its place, had stood for a moment, and none while it is `held`.
 */
export function useSteadyPress(
  meaning: string,
  onPress: (event: MouseEvent) => void,
  held = false,
) {
  const [settled, setSettled] = useState<string>();
  const begunOn = useRef<string | undefined>(undefined);
  const ready = settled === meaning && !held;
  useLayoutEffect(() => {
    setSettled(undefined);
    const timer = setTimeout(() => setSettled(meaning), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [meaning]);
  return {
    "aria-disabled": !ready,
    onPointerDown: () => {
      begunOn.current = ready ? meaning : undefined;
    },
    onKeyDown: ignoreHeldEnter,
    onClick: (event: MouseEvent) => {
      if (ready && (isByKey(event) || begunOn.current === meaning)) onPress(event);
    },
  };
}

/** Longer than a player takes to tap again, in doubt whether the first tap counted. */
const REST_MS = 1200;

/** Whether `epoch` has just changed. Each `prolong` in that time begins the rest again. */
export function useRest(epoch: number) {
  const [rested, setRested] = useState(epoch);
  const [prolonged, setProlonged] = useState(0);
  const resting = rested !== epoch;
  useLayoutEffect(() => {
    const timer = setTimeout(() => setRested(epoch), REST_MS);
    return () => clearTimeout(timer);
  }, [epoch, prolonged]);
  return { resting, prolong: () => resting && setProlonged(prolonged + 1) };
}
