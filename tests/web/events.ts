import { signal } from "@preact/signals";
import { assert, onTestFinished } from "vitest";
import type { Engine } from "../../web/src/engine/engine.ts";
import type { Created, Stepped, TableEvent, TableUpdate } from "../../web/src/net/protocol.gen.ts";
import { sidesOf } from "../../web/src/table/seats.ts";
import { TableReplica } from "../../web/src/table/table_replica.ts";

export const TABLE = "abcdefghijkl";
export const ADA = { id: "ada", name: "Ada", guest: false };

export function created(fields: Partial<Created> = {}): Created {
  return {
    type: "created",
    seq: 1,
    at: 0,
    host: ADA,
    rules: "chess",
    profile: null,
    position: "",
    sides: "12",
    rounds: 0,
    clock: null,
    listed: true,
    rated: false,
    ready_check: false,
    ...fields,
  };
}

export function stepped(seq: number, side: number, action: string): Stepped {
  return { type: "stepped", seq, at: 0, side, action, notation: action, clock_ms: null };
}

/** Events 1 to 4: Ada has the first seat, and the AI the next if there is one. */
export function opening(fields: Partial<Created> = {}): TableEvent[] {
  const [own = 1, next] = sidesOf(fields.sides ?? "12");
  return [
    created(fields),
    { type: "seated", seq: 2, at: 0, side: own, occupant: { kind: "person", account: ADA } },
    next
      ? { type: "seated", seq: 3, at: 0, side: next, occupant: { kind: "ai", level: 3 } }
      : { type: "ready-set", seq: 3, at: 0, side: own, ready: true },
    { type: "started", seq: 4, at: 0 },
  ];
}

export function update(events: TableEvent[], fields: Partial<TableUpdate> = {}): TableUpdate {
  const seq = events.at(-1)?.seq ?? 0;
  const state = { status: "playing", turn: 1, clocks_ms: null } as const;
  return { type: "table.update", table: TABLE, events, seq, ...state, ...fields };
}

/** A table's state from its first update on. `tell` gives it the next, which must leave no gap. */
export function watched(engine: Engine, first: TableUpdate, now = 0) {
  const replica = new TableReplica(engine);
  onTestFinished(() => replica.dispose());
  const after = (news: TableUpdate) => {
    assert(replica.update(news, now) && replica.state);
    return replica.state;
  };
  const table = signal(after(first));
  const tell = (news: TableUpdate) => {
    table.value = after(news);
  };
  return { replica, table, tell };
}
