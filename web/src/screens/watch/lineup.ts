import type { TableSummary } from "../../net/protocol.gen.ts";

/** Contests of people come first, then the rated, then those on a running clock. */
function interest({ seats, rated, clock }: TableSummary): number {
  const people = seats.filter(({ occupant }) => occupant?.kind === "person").length;
  const brisk = people === 0 || (clock !== null && !("days" in clock));
  return 4 * Math.min(people, 2) + 2 * Number(rated) + Number(brisk);
}

/**
 * The tables to show, given those `shown` so far. None changes its place while it is watched, and
 * a finished one stays, with its result, until a live one needs the room.
 */
export function nextLineup(shown: string[], tables: TableSummary[], room: number): string[] {
  const live = tables.filter(({ status, seats }) => status === "playing" && seats.length > 1);
  const waiting = live
    .filter(({ id }) => !shown.includes(id))
    .sort((a, b) => interest(b) - interest(a) || b.created_at - a.created_at)
    .map(({ id }) => id);
  const added = waiting.splice(0, room - shown.length);
  const kept = shown.map((id) =>
    live.some((table) => table.id === id) ? id : (waiting.shift() ?? id),
  );
  return [...kept, ...added];
}
