import { expect, test } from "vitest";
import { builtInRules, loadEngine } from "../../web/src/engine/engine.ts";
import type { ResultSeat } from "../../web/src/net/api.gen.ts";
import { outcomeOf, teamsFor } from "../../web/src/screens/profile/game_result.ts";
import { raceTerms, teamsName } from "../../web/src/ui/lineups.ts";
import { titleAmong } from "../../web/src/ui/rules_title.ts";
import { ADA } from "./events.ts";

const offered = builtInRules(await loadEngine());

test.each([
  ["classic", "Classic Six-Side"],
  ["classic/2", "Classic Six-Side"],
  ["classic/1", "Classic Six-Side (version 1)"],
  ["hodge/1", "Hodge Projection Duel (version 1)"],
  ["chess/1", "Chess"],
  ["withdrawn/1", undefined],
])("%s is called %s", (id, title) => {
  expect(titleAmong(offered, id)).toBe(title);
});

test("teams have plain names, and a list says nothing of a table without teams or goal", () => {
  const names = ["14v25v36", "135v246", "123456"].map(teamsName);
  expect(names).toEqual(["Three pairs", "Three against three", undefined]);
  expect(raceTerms({ sides: "14v25v36", goal: 50 })).toEqual(["Three pairs", "Goal\u00a050"]);
  expect(raceTerms({ sides: "12", goal: 0 })).toEqual([]);
});

test.each([
  ["Won", 2, [1, 2, 1, 2, 1, 2], [1, 2, 1, 2, 1, 2]],
  ["Draw", 2, [1, 1, 1, 1, 1, 1], [1, 2, 1, 2, 1, 2]],
  ["2nd", 1, [2, 1, 3, 2, 1, 3], [1, 2, 3, 1, 2, 3]],
  ["1st", 0, [1, 2, 3], []],
])("a history says %s of a game with %d allies", (text, allied, places, teams) => {
  const seats = places.map(
    (place, index): ResultSeat => ({
      side: index + 1,
      place,
      team: teams[index],
      rating: null,
      occupant: index === 0 ? { kind: "person", account: ADA } : { kind: "ai", level: 1 },
    }),
  );
  const { own, allies, rivals } = teamsFor(seats, ADA.id);
  expect([outcomeOf(own?.place ?? 0, rivals)[0], allies.length]).toEqual([text, allied]);
});
