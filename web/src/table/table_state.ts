import type {
  Account,
  Closed,
  Created,
  Occupant,
  OfferRejected,
  Outcome,
  Status,
  Stepped,
  TableEvent,
  TableRematchOpened,
  TableUpdate,
} from "../net/protocol.gen.ts";

export interface SeatState {
  side: number;
  occupant: Occupant | null;
  invited?: Account;
  /** Who has turned the seat down, if that is why it is open. */
  declined?: Account;
  ready: boolean;
  autoClaim: boolean;
  /** In how many positions it has had a hint. */
  hints?: number;
  /** What the seat's latest action was given back for lag, and what its next can be. */
  lag?: Stepped["lag"];
}

export type StandingOffer = NonNullable<TableUpdate["offers"]>[number];

/** A table as its events have built it. */
export interface TableState {
  created: Created;
  seq: number;
  status: Status;
  started: boolean;
  seats: SeatState[];
  steps: Stepped[];
  /** How often steps have been taken back. */
  takeBacks?: number;
  turn: number | null;
  /** What each seat had left at `receivedAt`, a time by `performance.now()`. */
  clocksMs: number[] | null;
  receivedAt: number;
  /** From `receivedAt`, how long the clock stands still after an outage. */
  clockStartsInMs: number;
  /** From `receivedAt`, how long the side to move has for its first action, with its clock still. */
  firstMoveMs?: number;
  abortable: boolean;
  offers: StandingOffer[];
  /** The latest offer's end, until the game moves on. */
  rejected?: OfferRejected;
  /** The side that has had a hint in the present position. */
  hinted?: number;
  absent: NonNullable<TableUpdate["absent"]>;
  outcome?: Outcome;
  closed?: Closed["reason"];
  /** Why a challenge was declined, if a program has said. */
  closingNote?: string;
  /** These two are news from the server, and no events. */
  watchers?: number;
  rematch?: TableRematchOpened;
}

/** What stands between the teams of a line-up. */
const VERSUS = "v";

/** The sides that a line-up such as "135" or "14v25v36" names, rising. */
export function sidesOf(lineup: string): number[] {
  return Array.from(lineup.replaceAll(VERSUS, ""), Number).sort((a, b) => a - b);
}

export function hasTeams(lineup: string): boolean {
  return lineup.includes(VERSUS);
}

/** The teams of a line-up. Where it names none, each side is a team of its own. */
export function teamsOf(lineup: string): number[][] {
  return lineup.split(hasTeams(lineup) ? VERSUS : "").map(sidesOf);
}

const EMPTY_SEAT = { occupant: null, invited: undefined, ready: false, autoClaim: false };

/** What every update states afresh. */
function present(update: TableUpdate, now: number) {
  return {
    status: update.status,
    turn: update.turn,
    clocksMs: update.clocks_ms,
    receivedAt: now,
    clockStartsInMs: update.clock_starts_in_ms ?? 0,
    firstMoveMs: update.first_move_ms,
    abortable: update.abortable ?? false,
    offers: update.offers ?? [],
    absent: update.absent ?? [],
  };
}

function open(created: Created, update: TableUpdate): TableState {
  const seats = sidesOf(created.sides).map((side) => ({ side, ...EMPTY_SEAT }));
  return { created, seq: 1, started: false, seats, steps: [], ...present(update, 0) };
}

function withSeat(table: TableState, side: number, change: Partial<SeatState>): TableState {
  const seats = table.seats.map((seat) => (seat.side === side ? { ...seat, ...change } : seat));
  return { ...table, seats };
}

/** The table with `account` wherever it had the one whose id is `was`. */
export function withAccount(table: TableState, was: string, account: Account): TableState {
  const present = (named: Account) => (named.id === was ? account : named);
  const seats = table.seats.map(({ occupant, invited, ...seat }) => ({
    ...seat,
    occupant:
      occupant?.kind === "person" ? { ...occupant, account: present(occupant.account) } : occupant,
    invited: invited && present(invited),
  }));
  return { ...table, seats, created: { ...table.created, host: present(table.created.host) } };
}

function apply(table: TableState, event: TableEvent): TableState {
  switch (event.type) {
    case "seated":
      return withSeat(table, event.side, { occupant: event.occupant, invited: undefined });
    case "vacated": {
      const invited = table.seats.find(({ side }) => side === event.side)?.invited;
      const declined = event.declined ? invited : undefined;
      return withSeat(table, event.side, { ...EMPTY_SEAT, declined });
    }
    case "invited":
      return withSeat(table, event.side, { invited: event.account });
    case "ready-set":
      return withSeat(table, event.side, { ready: event.ready });
    case "started":
      return { ...table, started: true };
    case "offered":
      return { ...table, rejected: undefined };
    case "offer-rejected":
      return { ...table, rejected: event };
    case "auto-claim-set":
      return withSeat(table, event.side, { autoClaim: event.enabled });
    case "stepped": {
      const steps = [...table.steps, event];
      const stepped = { ...table, steps, rejected: undefined, hinted: undefined };
      return event.lag ? withSeat(stepped, event.side, { lag: event.lag }) : stepped;
    }
    case "taken-back": {
      const takeBacks = (table.takeBacks ?? 0) + 1;
      return { ...table, steps: table.steps.slice(0, -event.steps), takeBacks, hinted: undefined };
    }
    case "hinted": {
      const hints = (table.seats.find(({ side }) => side === event.side)?.hints ?? 0) + 1;
      return withSeat({ ...table, hinted: event.side }, event.side, { hints });
    }
    case "account-changed":
      return withAccount(table, event.was, event.account);
    case "finished":
      return { ...table, outcome: event.outcome };
    case "closed":
      return { ...table, closed: event.reason, closingNote: event.note };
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
  let table = first?.type === "created" ? open(first, update) : before;
  if (!table || update.seq < table.seq) return table;
  for (const event of update.events) {
    if (event.seq > table.seq + 1) return undefined;
    if (event.seq > table.seq) table = { ...apply(table, event), seq: event.seq };
  }
  if (table.seq < update.seq) return undefined;
  return { ...table, ...present(update, now) };
}

/** Whether the account hosts a table where the AI has every seat. */
export function hostsExhibition(
  { created, seats }: TableState,
  account: string | undefined,
): boolean {
  return created.host.id === account && seats.every(({ occupant }) => occupant?.kind === "ai");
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
