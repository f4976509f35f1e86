import type {
  Closed,
  Created,
  Occupant,
  Outcome,
  Status,
  Stepped,
  TableEvent,
  TableUpdate,
} from "../net/protocol.gen.ts";

export interface SeatState {
  side: number;
  occupant: Occupant | null;
  autoClaim: boolean;
}

/** A table as its events have built it. */
export interface TableState {
  created: Created;
  seq: number;
  status: Status;
  seats: SeatState[];
  steps: Stepped[];
  turn: number | null;
  /** What each seat had left at `receivedAt`, a time by `performance.now()`. */
  clocksMs: number[] | null;
  receivedAt: number;
  outcome?: Outcome;
  closed?: Closed["reason"];
}

/** The sides that a lineup such as "135" names. */
export function sidesOf(lineup: string): number[] {
  return Array.from(lineup, Number);
}

function open(created: Created): TableState {
  const seats = sidesOf(created.sides).map((side) => ({ side, occupant: null, autoClaim: false }));
  const clocks = { turn: null, clocksMs: null, receivedAt: 0 };
  return { created, seq: 1, status: "waiting", seats, steps: [], ...clocks };
}

function withSeat(table: TableState, side: number, change: Partial<SeatState>): TableState {
  const seats = table.seats.map((seat) => (seat.side === side ? { ...seat, ...change } : seat));
  return { ...table, seats };
}

function apply(table: TableState, event: TableEvent): TableState {
  switch (event.type) {
    case "seated":
      return withSeat(table, event.side, { occupant: event.occupant });
    case "vacated":
      return withSeat(table, event.side, { occupant: null, autoClaim: false });
    case "auto-claim-set":
      return withSeat(table, event.side, { autoClaim: event.enabled });
    case "stepped":
      return { ...table, steps: [...table.steps, event] };
    case "finished":
      return { ...table, outcome: event.outcome };
    case "closed":
      return { ...table, closed: event.reason };
    default:
      return table;
  }
}

/** The table after an update, or undefined if events are missing between the two. */
export function fold(
  before: TableState | undefined,
  update: TableUpdate,
  now: number,
): TableState | undefined {
  const first = update.events[0];
  let table = first?.type === "created" ? open(first) : before;
  if (!table || update.seq < table.seq) return table;
  for (const event of update.events) {
    if (event.seq > table.seq + 1) return undefined;
    if (event.seq > table.seq) table = { ...apply(table, event), seq: event.seq };
  }
  if (table.seq < update.seq) return undefined;
  const { status, turn, clocks_ms: clocksMs } = update;
  return { ...table, status, turn, clocksMs, receivedAt: now };
}

/** The seat that an account holds. */
export function seatOf<Seat extends { occupant: Occupant | null }>(
  seats: readonly Seat[],
  account: string | undefined,
): Seat | undefined {
  return seats.find(
    ({ occupant }) => occupant?.kind === "person" && occupant.account.id === account,
  );
}
