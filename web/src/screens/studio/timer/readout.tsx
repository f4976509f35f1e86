import { useLayoutEffect, useState } from "preact/hooks";
import { formatResult, formatSolve, hundredthsOf } from "./solve.ts";
import { INSPECTION_MS, inspectionPenalty, inspectionStart } from "./stopwatch.ts";
import type { Timer } from "./timer.ts";

function textOf(timer: Timer, now: number): string {
  const watch = timer.watch.value;
  if (watch.phase === "running") return formatResult(hundredthsOf(Math.max(0, now - watch.since)));
  const inspectedSince = inspectionStart(watch);
  if (inspectedSince !== undefined) {
    const inspectedMs = Math.max(0, now - inspectedSince);
    const penalty = inspectionPenalty(inspectedMs);
    return penalty === "none" ? `${Math.ceil((INSPECTION_MS - inspectedMs) / 1000)}` : penalty;
  }
  const last = timer.underWay ? undefined : timer.log.of(timer.task.value).at(-1);
  return last ? formatSolve(last) : formatResult(0);
}

/** The digits. Its frames also tell the timer that time passes. */
export function Readout({ timer }: { timer: Timer }) {
  const [, setFrame] = useState(0);
  const idle = timer.watch.value.phase === "idle";
  useLayoutEffect(() => {
    if (idle) return;
    let frame = requestAnimationFrame(function draw() {
      frame = requestAnimationFrame(draw);
      timer.tick(performance.now());
      setFrame(frame);
    });
    return () => cancelAnimationFrame(frame);
  }, [timer, idle]);
  return <span class="timer-readout figure">{textOf(timer, performance.now())}</span>;
}
