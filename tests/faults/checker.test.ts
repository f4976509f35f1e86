import { expect, test } from "vitest";
import type { Message } from "../server/support/player.ts";
import { faultsOf, type Outage } from "./checker.ts";
import { SCRIPTS, type Script, sideOf } from "./scripts.ts";

const script = SCRIPTS[0] as Script;
const { reason, places } = script;

/** The script with a step each second, of which each but the first round's costs `cost`. */
function played(cost = 0): Message[] {
  const steps = script.actions.map((action, i) => ({
    type: "stepped",
    action,
    side: sideOf(i),
    at: 1000 * i,
    clock_ms: 600_000 - cost * Math.floor(i / 6),
  }));
  const clock = { initial_ms: 600_000, increment_ms: 0 };
  return [{ type: "created", clock }, ...steps, { type: "finished", outcome: { reason, places } }];
}

function faultsIn(bodies: Message[], outages: Outage[] = []): string {
  const log = bodies.map((body, i) => ({ body: { ...body, seq: i + 1 }, cause: String(i) }));
  return faultsOf({ table: "t", script, events: [], acks: [] }, log, outages).join();
}

test("the checker objects to a cube game that leaves its script, or ends otherwise", () => {
  expect(faultsIn(played())).toBe("");
  expect(faultsIn(played().slice(0, 20))).toBe("");
  expect(faultsIn(played().toSpliced(9, 1))).toContain("is not the script's action");
  expect(faultsIn(played().slice(0, -1))).toContain("does not end as its script does");
  expect(faultsIn(played().toSpliced(-2, 1))).toContain("does not end as its script does");
});

test("the checker objects to a sixth seat that pays for a slow commit", () => {
  const commit = { table: "t", from: 10_000, to: 10_150 };
  expect(faultsIn(played(850), [commit])).toBe("");
  expect(faultsIn(played(851), [commit])).toBe("t: event 13 paid for an outage");
});

test("the checker objects to a second writer, and to a former one", () => {
  const faults = (...writes: [string, number][]) => {
    const log = writes.map(([writer, epoch], i) => ({
      body: { seq: i + 1 },
      cause: null,
      writer,
      epoch,
    }));
    return faultsOf({ table: "t", events: [], acks: [] }, log, []);
  };
  expect(faults(["a", 1], ["b", 2], ["a", 3])).toEqual([]);
  expect(faults(["a", 1], ["b", 2], ["a", 2])).toEqual(["t: event 3 has a second writer"]);
  expect(faults(["a", 1], ["b", 2], ["a", 1])).toEqual(["t: event 3 has a second writer"]);
});
