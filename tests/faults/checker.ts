import { Chess } from "chess.js";
import type { Message } from "../server/support/player.ts";
import type { StoredEvent as Stored } from "../server/support/stored_log.ts";
import { type Script, SEATS, sideOf } from "./scripts.ts";

/** What the clients of one table were told. */
export interface Witness {
  table: string;
  /** What a cube table plays. Without one, the game is chess. */
  script?: Script;
  /** Every event of every update, repeats included. */
  events: Message[];
  /** Each acknowledged move, with the event number that its ack gave. */
  acks: { seq: number; action: string }[];
}

export interface StoredEvent extends Stored {
  /** The node that stored it, and the table's epoch then, if the test has noted them. */
  writer?: string;
  epoch?: number;
}

function plays(chess: Chess, action: string): boolean {
  const [from, to, promotion] = [action.slice(0, 2), action.slice(2, 4), action.slice(4)];
  try {
    return chess.move({ from, to, promotion }).lan === action;
  } catch {
    return false;
  }
}

/** Replays with chess.js, which shares no code with the server. A flag is no legal move either. */
function illegalMove(log: StoredEvent[]): string | undefined {
  const chess = new Chess();
  for (const { body } of log) {
    if (body.type !== "stepped") continue;
    const side = chess.turn() === "w" ? 1 : 2;
    if (body.side !== side || !plays(chess, body.action)) {
      return `event ${body.seq}, ${body.action}, is no legal move`;
    }
  }
  return undefined;
}

/** A cube game must be its script so far, and end where and as that does. */
function departure(log: StoredEvent[], script: Script): string | undefined {
  const steps = log.map(({ body }) => body).filter(({ type }) => type === "stepped");
  const stray = steps.find(
    (step, i) => step.action !== script.actions[i] || step.side !== sideOf(i),
  );
  if (stray) return `event ${stray.seq}, ${stray.action}, is not the script's action`;
  const { reason, places } = steps.length === script.actions.length ? script : ({} as Message);
  const outcome = log.find(({ body }) => body.type === "finished")?.body.outcome;
  if (outcome?.reason === reason && String(outcome?.places) === String(places)) return undefined;
  return "the game does not end as its script does";
}

/** A table changes its writer only with a higher epoch. */
function secondWriter(log: StoredEvent[]): string | undefined {
  const intruder = log.find(({ writer, epoch = 0 }, index) => {
    const { writer: last, epoch: lastEpoch = 0 } = log[index - 1] ?? { writer };
    return epoch < lastEpoch || (epoch === lastEpoch && writer !== last);
  });
  return intruder && `event ${intruder.body.seq} has a second writer`;
}

export interface Outage {
  /** The one table that it stopped. Without it, all. */
  table?: string;
  from: number;
  to: number;
}

/** A move may cost the time since the one before, less any in which nothing could be stored. */
function overcharge(log: StoredEvent[], outages: Outage[]): string | undefined {
  const { initial_ms: initial, increment_ms: increment } = log[0]?.body.clock ?? {};
  const clocks = Array(SEATS).fill(initial);
  let began = 0;
  for (const { body } of log.filter((event) => event.body.type === "stepped")) {
    // Only a move on a running clock has a lag, and earns the increment.
    const charged = clocks[body.side - 1] + (body.lag ? increment : 0) - body.clock_ms;
    const lost = outages.map(({ from, to }) => Math.min(to, body.at) - Math.max(from, began));
    const allowed = lost.reduce((left, each) => left - Math.max(0, each), body.at - began);
    if (charged > Math.max(0, allowed)) return `event ${body.seq} paid for an outage`;
    clocks[body.side - 1] = body.clock_ms;
    began = body.at;
  }
  return undefined;
}

function isStoredAs(seen: Message, stored: StoredEvent | undefined): boolean {
  let named: string | null = null;
  const body = JSON.stringify(seen, (key, value) => {
    if (key !== "host" && key !== "account") return value;
    named = value.id;
  });
  return body === JSON.stringify(stored?.body) && named === (stored?.account_id ?? null);
}

/** Every way in which the stored log of a table betrays what its clients saw. */
export function faultsOf(
  { table, script, events, acks }: Witness,
  log: StoredEvent[],
  outages: Outage[],
): string[] {
  const own = outages.filter((outage) => (outage.table ?? table) === table);
  const faults = [
    script ? departure(log, script) : illegalMove(log),
    overcharge(log, own),
    secondWriter(log),
  ];
  for (const [index, { body }] of log.entries()) {
    if (body.seq !== index + 1) faults.push(`the log has a gap before event ${body.seq}`);
    if (body.type === "closed") faults.push(`the game was ended: ${body.reason}`);
  }
  for (const seen of events) {
    if (!isStoredAs(seen, log[seen.seq - 1])) faults.push(`event ${seen.seq} was told and is lost`);
  }
  for (const { seq, action } of acks) {
    if (log[seq - 1]?.body.action !== action)
      faults.push(`move ${seq} was acknowledged and is lost`);
  }
  const causes = log.flatMap(({ body, cause }) => (body.type === "stepped" ? [cause] : []));
  if (new Set(causes).size < causes.length) faults.push("a command was carried out twice");
  return faults.flatMap((fault) => (fault ? [`${table}: ${fault}`] : []));
}
