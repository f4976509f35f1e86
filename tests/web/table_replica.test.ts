import { describe, expect, test } from "vitest";
import { loadEngine } from "../../web/src/engine/engine.ts";
import type { TableEvent, TableUpdate } from "../../web/src/net/protocol.gen.ts";
import {
  formatClock,
  formatTimeControl,
  timeAfter,
  timeLeft,
  untilNextTick,
} from "../../web/src/table/clock.ts";
import { seatOf } from "../../web/src/table/seats.ts";
import type { TableState } from "../../web/src/table/table.ts";
import { TableReplica } from "../../web/src/table/table_replica.ts";
import { ADA, created, opening, stepped, update, watched } from "./events.ts";

const engine = await loadEngine();

function folded(first: TableUpdate, ...more: TableUpdate[]): TableState {
  const { table, tell } = watched(engine, first);
  more.forEach(tell);
  return table.value;
}

describe("the fold", () => {
  test("builds seats, steps and the outcome from events", () => {
    const outcome = { reason: "resignation" as const, places: [1, 2] };
    const events: TableEvent[] = [
      { type: "auto-claim-set", seq: 5, at: 0, side: 1, enabled: true },
      stepped(6, 2, "resign:2"),
      { type: "finished", seq: 7, at: 0, outcome },
    ];
    const table = folded(update(opening()), update(events, { status: "finished", turn: null }));
    expect(table).toMatchObject({ seq: 7, status: "finished", outcome, steps: [{ side: 2 }] });
    expect(seatOf(table.seats, ADA.id)).toMatchObject({ side: 1, autoClaim: true });
    expect(seatOf(table.seats, "someone else")).toBeUndefined();
  });

  test("opens a vacated seat", () => {
    const table = folded(
      update([...opening().slice(0, 2), { type: "vacated", seq: 3, at: 0, side: 1 }]),
    );
    expect(table.seats.map(({ occupant }) => occupant)).toEqual([null, null]);
  });

  test("applies an event once, however often it arrives", () => {
    const [first, second] = [stepped(5, 1, "e2e4"), stepped(6, 2, "e7e5")];
    const table = folded(
      update(opening()),
      update([first]),
      update([first, second]),
      update([first], { turn: 2 }),
    );
    expect(table).toMatchObject({ steps: [first, second], turn: 1 });
  });

  test("undoes steps that are taken back, and keeps each seat's latest lag", () => {
    const lag = { refund_ms: 40, quota_ms: 900 };
    const first = { ...stepped(5, 1, "e2e4"), lag };
    const undone = [stepped(6, 2, "e7e5"), stepped(7, 1, "g1f3")];
    const table = folded(
      update([...opening(), first, ...undone, { type: "taken-back", seq: 8, at: 0, steps: 2 }]),
    );
    expect(table).toMatchObject({ steps: [first], seats: [{ lag }, {}] });
  });

  test("keeps an invitation until the seat is taken, and readiness until it is left", () => {
    const [side, at] = [1, 0];
    const invited = update([created(), { type: "invited", seq: 2, at, side, account: ADA }]);
    const seated = update([
      { type: "seated", seq: 3, at, side, occupant: { kind: "person", account: ADA } },
      { type: "ready-set", seq: 4, at, side, ready: true },
    ]);
    const left = update([{ type: "vacated", seq: 5, at, side }]);
    expect(folded(invited).seats[0]?.invited).toEqual(ADA);
    expect(folded(invited, seated).seats[0]).toMatchObject({ ready: true });
    expect(folded(invited, seated).seats[0]?.invited).toBeUndefined();
    expect(folded(invited, seated, left).seats[0]?.ready).toBe(false);
  });

  test("drops the offers and timers that an update no longer states", () => {
    const offers = [{ offer: "stop" as const, sides: [1] }];
    const before = update(opening(), { offers, abortable: true, first_move_ms: 9000 });
    expect(folded(before)).toMatchObject({ offers, abortable: true, firstMoveMs: 9000 });
    expect(folded(before, update([stepped(5, 1, "e2e4")]))).toMatchObject({
      offers: [],
      abortable: false,
      firstMoveMs: undefined,
    });
  });

  test("starts afresh from event 1", () => {
    const table = folded(update([...opening(), stepped(5, 1, "e2e4")]), update([created()]));
    expect(table).toMatchObject({ seq: 1, steps: [] });
  });

  test("refuses to skip events", () => {
    const { replica } = watched(engine, update(opening()));
    expect(replica.update(update([stepped(6, 2, "e7e5")]), 0)).toBe(false);
    expect(replica.update(update([], { seq: 5 }), 0)).toBe(false);
    expect(replica.state).toMatchObject({ seq: 4, steps: [] });
    expect(new TableReplica(engine).update(update([stepped(5, 1, "e2e4")]), 0)).toBe(false);
  });

  test("knows who declined a seat", () => {
    const [side, at] = [1, 0];
    const events: TableEvent[] = [
      { type: "invited", seq: 2, at, side, account: ADA },
      { type: "vacated", seq: 3, at, side, declined: true },
    ];
    expect(folded(update([created(), ...events])).seats[0]?.declined).toEqual(ADA);
  });

  test("shows a hint and a rejected offer until the next step, and counts the hints", () => {
    const events: TableEvent[] = [
      { type: "hinted", seq: 5, at: 0, side: 1 },
      { type: "offered", seq: 6, at: 0, side: 1, offer: "stop" },
      { type: "offer-rejected", seq: 7, at: 0, side: 2, offer: "stop" },
    ];
    const { table, tell } = watched(engine, update([...opening(), ...events]));
    expect(table.value).toMatchObject({ hinted: 1, rejected: { side: 2 } });
    tell(update([stepped(8, 1, "e2e4")]));
    const { hinted, rejected, seats } = table.value;
    expect([hinted, rejected, seats[0]?.hints]).toEqual([undefined, undefined, 1]);
  });

  test("gives the same steps again after news that changes none", () => {
    const { table, tell } = watched(engine, update([...opening(), stepped(5, 1, "e2e4")]));
    const { steps } = table.value;
    tell(update([{ type: "resumed", seq: 6, at: 0, since: 0 }]));
    expect(table.value.steps).toBe(steps);
  });

  test("renames an account with no event, and still knows which event is next", () => {
    const { replica, table, tell } = watched(engine, update(opening()));
    const account = { ...ADA, id: "new", name: "Lovelace" };
    replica.changeAccount(ADA.id, account);
    tell(update([stepped(5, 1, "e2e4")]));
    expect(table.value).toMatchObject({ seq: 5, created: { host: account }, steps: [{ side: 1 }] });
    expect(seatOf(table.value.seats, "new")?.side).toBe(1);
  });

  test("counts an event of an unknown type, and otherwise skips it", () => {
    const future = { type: "chatted", seq: 5, at: 0 } as unknown as TableEvent;
    const table = folded(update([...opening(), future, stepped(6, 1, "e2e4")]));
    expect(table).toMatchObject({ seq: 6, steps: [{ action: "e2e4" }] });
  });
});

describe("clocks", () => {
  test("run only for the side to move, by its place in the lineup, and stop at zero", () => {
    const events = [created({ rules: "classic", sides: "135" })];
    const news = update(events, { turn: 3, clocks_ms: [9000, 5000, 7000] });
    const table = watched(engine, news, 100).table.value;
    expect([1, 3, 5].map((side) => timeLeft(table, side, 1600))).toEqual([9000, 3500, 7000]);
    expect(timeLeft(table, 3, 60_000)).toBe(0);
    expect(timeLeft({ ...table, clocksMs: null }, 3, 1600)).toBeNull();
  });

  test("read as they did after an earlier step", () => {
    const clock = { initial_ms: 60_000, increment_ms: 0 };
    const table = folded(
      update([...opening({ clock }), { ...stepped(5, 1, "e2e4"), clock_ms: 55_000 }]),
    );
    const after = (steps: number) => [1, 2].map((side) => timeAfter(table, side, steps));
    expect([after(0), after(1)]).toEqual([
      [60_000, 60_000],
      [55_000, 60_000],
    ]);
    expect(timeAfter(folded(update(opening())), 1, 0)).toBeNull();
  });

  test("stand still before a first move, and through the grace after an outage", () => {
    const leftAt = (now: number, fields: Partial<TableUpdate>) => {
      const table = folded(update(opening(), { clocks_ms: [9000, 9000], ...fields }));
      return timeLeft(table, 1, now);
    };
    expect(leftAt(8000, { first_move_ms: 30_000 })).toBe(9000);
    expect(leftAt(4000, { clock_starts_in_ms: 5000 })).toBe(9000);
    expect(leftAt(8000, { clock_starts_in_ms: 5000 })).toBe(6000);
  });

  test.each([
    [259_199_000, "2d 23h"],
    [3_723_000, "1:02:03"],
    [599_999, "9:59"],
    [10_000, "0:10"],
    [9999, "0:09.9"],
    [0, "0:00.0"],
  ])("show %i ms as %s", (ms, text) => expect(formatClock(ms)).toBe(text));

  test.each([61_400, 10_000, 9950])("tick exactly when the reading of %i ms changes", (ms) => {
    expect(formatClock(ms - untilNextTick(ms) + 1)).toBe(formatClock(ms));
    expect(formatClock(ms - untilNextTick(ms))).not.toBe(formatClock(ms));
  });

  test("name their time control", () => {
    expect(formatTimeControl({ initial_ms: 600_000, increment_ms: 5000 })).toBe("10 min + 5 s");
    expect(formatTimeControl({ initial_ms: 90_000, increment_ms: 0 })).toBe("90 s");
    expect(formatTimeControl({ days: 3 })).toBe("3\u00a0days a move");
    expect(formatTimeControl(null)).toBe("No clock");
  });
});
