import { useEffect, useState } from "preact/hooks";
import { useClient } from "../client.ts";
import { formatCountdown } from "../table/clock.ts";

/**
 * The time by `performance.now()`, which stands still while the server's database is away.
 * `nextTick` says in how long to draw again, if at all.
 */
export function useTableTime(nextTick: (now: number) => number | undefined): number {
  const outageSince = useClient().connection.outageSince.value;
  const [, setTicks] = useState(0);
  const now = outageSince ?? performance.now();
  useEffect(() => {
    const delay = outageSince === undefined ? nextTick(now) : undefined;
    if (delay === undefined) return;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), delay);
    return () => clearTimeout(timer);
  });
  return now;
}

/** The milliseconds until a moment, drawn again with each whole second. */
export function useTimeUntil(moment: number): number {
  const now = useTableTime((at) => (at < moment ? ((moment - at) % 1000) + 1 : undefined));
  return Math.max(0, moment - now);
}

export function Countdown({ to }: { to: number }) {
  return <strong class="figure">{formatCountdown(useTimeUntil(to))}</strong>;
}
