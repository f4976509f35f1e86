import { assert, beforeEach, expect, test, vi } from "vitest";
import { loadEngine, orThrow } from "../../web/src/engine/engine.ts";
import { Replay } from "../../web/src/engine/replay.ts";
import { planOf, readQuery } from "../../web/src/screens/local/local_form.ts";
import { type LocalRequest, localPath } from "../../web/src/screens/local/local_path.ts";
import { newLocalGame, readLocalGame } from "../../web/src/table/local_game.ts";
import { deleteGame, listGames, loadGame, saveGame } from "../../web/src/table/local_games.ts";
import { RELEASED_CLASSIC, RELEASED_STORAGE } from "./released_storage.ts";

const engine = await loadEngine();
const SETUP = { rules: "chess/1", profile: null, position: "", sides: "12", rounds: 0, goal: 0 };
const GAME = newLocalGame(SETUP, ["me", "ai3"], ["e2e4"]);

/** Like the browser's, it shows its items as its own keys. */
class MemoryStorage {
  [key: string]: unknown;
  getItem(key: string) {
    return this[key] ?? null;
  }
  setItem(key: string, value: string) {
    this[key] = value;
  }
  removeItem(key: string) {
    delete this[key];
  }
}

beforeEach(() => void vi.stubGlobal("localStorage", new MemoryStorage()));

function open(request: LocalRequest) {
  return readQuery(engine, new URL(localPath(request), "https://localhost").searchParams);
}

test("stored games are listed latest first, and an unreadable one is listed apart", () => {
  const later = { ...GAME, id: "later", updated: GAME.updated + 1 };
  localStorage.setItem("sixfold.local-game.next", JSON.stringify({ version: 2 }));
  saveGame(GAME);
  saveGame(later);
  expect(listGames().games).toEqual([later, GAME]);
  deleteGame(later.id);
  expect(listGames().games).toEqual([GAME]);
  expect(listGames().unreadable).toEqual([
    { id: "next", cause: expect.stringContaining("newer version"), text: '{"version":2}' },
  ]);
});

test("a game that storage refuses says so, and lasts as long as the page", () => {
  vi.spyOn(localStorage, "setItem").mockImplementation(() => {
    throw new DOMException("full", "QuotaExceededError");
  });
  expect(saveGame(GAME)).toBe(false);
  expect(loadGame(GAME.id)).toEqual(GAME);
  deleteGame(GAME.id);
});

test.each([
  "{",
  "null",
  JSON.stringify({ ...GAME, steps: "e2e4" }),
  JSON.stringify({ ...GAME, steps: [4] }),
  JSON.stringify({ ...GAME, seats: ["me"] }),
  JSON.stringify({ ...GAME, seats: ["me", "ai9"] }),
  JSON.stringify({ ...GAME, updated: "today" }),
  JSON.stringify({ ...GAME, setup: { ...SETUP, rules: 7 } }),
  JSON.stringify({ ...GAME, setup: { ...SETUP, goal: "35" } }),
])("damaged data is no game (%#)", (text) => {
  expect(String(readLocalGame(text))).toContain("damaged");
});

test("an address with seats is ready to begin", () => {
  const seats = ["ai2", "me", "me"];
  const { form, ready } = open({ rules: "classic", sides: "135", goal: 25, rounds: 20, seats });
  expect(ready).toBe(true);
  expect(planOf(engine, form, 0)).toMatchObject({
    setup: { sides: "135", goal: 25, rounds: 20 },
    seats,
  });
});

test("from a given position, the person has the side to move", () => {
  const { form, ready } = open({ position: "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1" });
  expect([ready, orThrow(planOf(engine, form, 0)).seats]).toEqual([undefined, ["ai3", "me"]]);
});

test("Chess960 draws its start by the seed", () => {
  const { form } = open({ rules: "chess960" });
  const starts = [1, 2, 3].map((seed) => orThrow(planOf(engine, form, seed)).setup.position);
  expect(new Set(starts).size).toBe(3);
});

test("a bad address names its fault, and keeps what it gave", () => {
  expect(open({ rules: "draughts" }).fault).toContain("draughts");
  expect(open({ seats: ["me"] }).fault).toContain("2 seats");
  const { form, ready } = open({ position: "8/8/8/8/8/8/8/4K3 w - - 0 1", seats: ["me", "me"] });
  const plan = planOf(engine, form, 0);
  assert(plan instanceof Error);
  expect([ready, form.position]).toEqual([undefined, "8/8/8/8/8/8/8/4K3 w - - 0 1"]);
  expect(plan.message).toContain("king");
});

test("a team game is stored and read back with its six seats", () => {
  const { form } = open({ rules: "classic", sides: "14v25v36", goal: 50 });
  const { setup, seats } = orThrow(planOf(engine, form, 0));
  const game = newLocalGame(setup, seats);
  saveGame(game);
  expect([setup.sides, setup.goal, seats.length]).toEqual(["14v25v36", 50, 6]);
  expect(loadGame(game.id)).toEqual(game);
});

test("teams go with a position that has their sides, and are dropped for one that has not", () => {
  const sidesWith = (sides: string) => {
    const { position } = orThrow(planOf(engine, open({ rules: "classic", sides }).form, 0)).setup;
    const { form } = open({ rules: "classic", sides: "135v246", position });
    return orThrow(planOf(engine, form, 0)).setup.sides;
  };
  expect(["123456", "14"].map(sidesWith)).toEqual(["135v246", "14"]);
});

test("an address can name version 1, which has no teams and no goal", () => {
  const { form, ready } = open({ rules: "classic/1", sides: "14", seats: ["me", "ai1"] });
  expect([ready, form.rules.title]).toEqual([true, "Classic Six-Side (version 1)"]);
  expect(form.rules.lineups.map(({ sides }) => sides)).not.toContain("14v25v36");
  expect(planOf(engine, form, 0)).toMatchObject({ setup: { rules: "classic/1", goal: 0 } });
  expect(open({ rules: "classic/9" }).fault).toContain("classic/9");
});

test("the games that the last release stored go on under version 1, where mate puts a side out", () => {
  for (const { name, value } of RELEASED_STORAGE) localStorage.setItem(name, value);
  const views = listGames().games.map(({ id, setup, steps }) => {
    const replay = new Replay(engine, setup);
    const { view } = replay.after(steps);
    replay.dispose();
    return { id, ...view };
  });
  expect(views.map(({ goal }) => goal)).toEqual([0, 0]);
  expect(views.find(({ id }) => id === RELEASED_CLASSIC)?.sides).toMatchObject([
    { points: 20 },
    { inPlay: false },
    { inPlay: true },
  ]);
});
