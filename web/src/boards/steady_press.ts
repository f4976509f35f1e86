import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Longer than a double tap, and than a finger needs to stop once its target has changed. */
export const SETTLING_MS = 450;

/**
 * Props for a button that must never be pressed by a slip. It takes only a press that began after
 * its `meaning`, which should include its place, had stood for a moment.
 */
export function useSteadyPress(meaning: string, onPress: () => void) {
  const [settled, setSettled] = useState<string>();
  const begunOn = useRef<string | undefined>(undefined);
  const ready = settled === meaning;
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
    onKeyDown: (event: KeyboardEvent) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    },
    onClick: (event: MouseEvent) => {
      const byKey = event.detail === 0;
      if (ready && (byKey || begunOn.current === meaning)) onPress();
    },
  };
}
