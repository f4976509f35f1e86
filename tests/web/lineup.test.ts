import { expect, test } from "vitest";
import type { Occupant, TableSummary } from "../../web/src/net/protocol.gen.ts";
import { nextLineup } from "../../web/src/screens/watch/lineup.ts";
import { ADA } from "./events.ts";

const PERSON: Occupant = { kind: "person", account: ADA };
const AI: Occupant = { kind: "ai", level: 1 };

function table(id: string, occupants: Occupant[], rest: Partial<TableSummary> = {}): TableSummary {
  return {
    id,
    rules: "chess/1",
    host: ADA,
    status: "playing",
    seats: occupants.map((occupant, index) => ({ side: index + 1, occupant })),
    sides: "12",
    goal: 0,
    rounds: 0,
    clock: { initial_ms: 60_000, increment_ms: 0 },
    listed: true,
    rated: false,
    created_at: 0,
    ...rest,
  };
}

test("rated contests of people lead, and tables with no contest are left out", () => {
  const tables = [
    table("machines", [AI, AI]),
    table("practice", [PERSON, AI]),
    table("slow", [PERSON, PERSON], { clock: { days: 3 } }),
    table("friendly", [PERSON, PERSON]),
    table("rated", [PERSON, PERSON], { rated: true }),
    table("alone", [PERSON]),
    table("waiting", [PERSON, PERSON], { status: "waiting" }),
  ];
  expect(nextLineup([], tables, 9)).toEqual(["rated", "friendly", "slow", "practice", "machines"]);
  expect(nextLineup([], tables, 2)).toEqual(["rated", "friendly"]);
});

test("a board keeps its place, and a finished one stays until its room is needed", () => {
  const live = table("live", [AI, AI]);
  const better = table("better", [PERSON, PERSON]);
  expect(nextLineup(["over", "live"], [live], 2)).toEqual(["over", "live"]);
  expect(nextLineup(["over", "live"], [live, better], 3)).toEqual(["over", "live", "better"]);
  expect(nextLineup(["over", "live"], [live, better], 2)).toEqual(["better", "live"]);
});
