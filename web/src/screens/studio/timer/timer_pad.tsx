import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { inspection } from "../preferences.ts";
import { Readout } from "./readout.tsx";
import type { Timer } from "./timer.ts";

const HOLD = "Hold Space or this pad, and release to start";
const INSPECT = "Press Space or tap here to inspect";
const HINTS = {
  armed: "Release to inspect",
  inspecting: HOLD,
  holding: "Keep holding",
  ready: "Ready: release to start",
  running: "Any key or tap stops. Escape abandons.",
};

/** What a real cube is timed on. `useTimerInput` takes its presses. */
export function TimerPad({
  timer,
  pad,
}: {
  timer: Timer;
  pad: RefObject<HTMLButtonElement | null>;
}) {
  const { phase } = timer.watch.value;
  const atRest = phase === "idle" || phase === "stopped";
  useLayoutEffect(() => {
    if (!document.activeElement?.closest(".studio-timer"))
      pad.current?.focus({ preventScroll: true });
  }, []);
  return (
    <button
      ref={pad}
      type="button"
      class="card timer-pad"
      data-phase={phase}
      onContextMenu={(event) => event.preventDefault()}
    >
      <span class="timer-face">
        <Readout timer={timer} />
        <span class="timer-hint">
          {atRest ? (inspection.value ? INSPECT : HOLD) : HINTS[phase]}
        </span>
      </span>
    </button>
  );
}
