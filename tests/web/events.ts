import type { Created, Stepped, TableEvent, TableUpdate } from "../../web/src/net/protocol.gen.ts";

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

/** Events 1 to 4: Ada has White against the AI. */
export function opening(fields: Partial<Created> = {}): TableEvent[] {
  return [
    created(fields),
    { type: "seated", seq: 2, at: 0, side: 1, occupant: { kind: "person", account: ADA } },
    { type: "seated", seq: 3, at: 0, side: 2, occupant: { kind: "ai", level: 3 } },
    { type: "started", seq: 4, at: 0 },
  ];
}

export function update(events: TableEvent[], fields: Partial<TableUpdate> = {}): TableUpdate {
  const seq = events.at(-1)?.seq ?? 0;
  const state = { status: "playing", turn: 1, clocks_ms: null } as const;
  return { type: "table.update", table: TABLE, events, seq, ...state, ...fields };
}
