import { signal } from "@preact/signals";
import type { ApiErrorCode } from "./api.gen.ts";
import type { ClientMessage, ErrorCode } from "./protocol.gen.ts";

/** No event has a field for free text or an id, so that none can carry a secret into a report. */
export type NetworkEvent =
  | { kind: "connected" | "unreachable" | "silent" | "outage" | "recovered" }
  | { kind: "turned-away"; code: ApiErrorCode | undefined }
  | { kind: "closed"; code: number | undefined }
  | { kind: "refused"; command: ClientMessage["type"]; code: ErrorCode };

export interface LoggedEvent {
  event: NetworkEvent;
  /** When it first happened, in milliseconds since 1970, and how often in a row. */
  at: number;
  times: number;
}

export const KEPT_EVENTS = 40;
const KEPT_LATENCIES = 30;

/** What a connection has lately been through. */
export class NetworkLog {
  readonly events: LoggedEvent[] = [];
  /** Round trips in milliseconds, oldest first. */
  readonly latencies = signal<readonly number[]>([]);
  /** How often a working connection was lost. */
  readonly drops = signal(0);
  sent = 0;
  received = 0;

  record(event: NetworkEvent): void {
    const last = this.events.at(-1);
    if (last && JSON.stringify(last.event) === JSON.stringify(event)) last.times++;
    else this.events.push({ event, at: Date.now(), times: 1 });
    if (this.events.length > KEPT_EVENTS) this.events.shift();
  }

  measured(ms: number): void {
    this.latencies.value = [...this.latencies.peek(), ms].slice(-KEPT_LATENCIES);
  }
}

export function latencySummary(samples: readonly number[]) {
  const sorted = samples.toSorted((a, b) => a - b);
  if (sorted.length === 0) return undefined;
  const middle = (sorted.length - 1) / 2;
  const median = ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
  return { best: sorted[0], median: Math.round(median), worst: sorted.at(-1) };
}
