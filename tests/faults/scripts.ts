import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../server/support/server.ts";

/** A whole cube game, played by the implementation of the laws that shares nothing with the engine. */
export interface Script {
  rules: string;
  sides: string;
  rounds: number;
  actions: string[];
  reason: string;
  places: number[];
}

export const SEATS = 6;

/** Those of six seats in which nobody goes out, so that the sides simply act in turn. */
export const SCRIPTS: Script[] = readFileSync(
  join(root, "tests/vectors/cube-games-2.jsonl"),
  "utf8",
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(({ places, actions }) => !places.includes(0) && !actions.includes(":"))
  .map(({ rules, sides, rounds, actions, reason, places }) => ({
    rules,
    sides,
    rounds,
    actions: actions.split(" "),
    reason,
    places,
  }));

export const sideOf = (step: number) => (step % SEATS) + 1;
