import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  builtInRules,
  type Game,
  loadEngine,
  orThrow,
  type Setup,
} from "../../web/src/engine/engine.ts";

interface PositionVector {
  rules: string;
  position: string;
  actions?: string;
  perft: number[];
}

interface GameVector {
  rules: string;
  sides: string;
  rounds: number;
  actions: string;
  legal: number[];
  positions: Record<string, string>;
  places: number[];
}

/** Counts from the Chess Programming Wiki's perft results. */
const CHESS_POSITIONS: PositionVector[] = [
  ["chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 20, 400, 8902, 197281],
  [
    "chess",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    48,
    2039,
    97862,
  ],
  ["chess", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 14, 191, 2812, 43238],
  ["chess", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 44, 1486, 62379],
  ["chess960", "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 21, 528, 12189],
].map(([rules, position, ...perft]) => ({
  rules: `${rules}`,
  position: `${position}`,
  perft: perft.map(Number),
}));

const engine = await loadEngine();
const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const vectors = (name: string) => readFileSync(pathOf(`../vectors/${name}`), "utf8").trim();

function native(...words: (string | number)[]): string[] {
  const output = execFileSync(pathOf("../../build/bin/sixfold"), words.map(String), {
    stdio: "pipe",
  });
  return output.toString().trim().split("\n");
}

function start(setup: Setup): Game {
  const game = orThrow(engine.start(setup));
  onTestFinished(() => game.delete());
  return game;
}

function sortedActions(game: Game): string[] {
  return game
    .legalActions()
    .map(({ action }) => action)
    .sort();
}

/** What `sixfold play` prints of a game that has made these steps. */
function summary(game: Game, notation: string[]) {
  return {
    position: game.position(),
    legal: game.legalActions().length,
    notation,
    over: game.outcome()?.reason ?? null,
    claim: game.claim() ?? null,
    places: game.outcome()?.places ?? null,
  };
}

const positions: PositionVector[] = [
  ...JSON.parse(vectors("cube-positions.json")),
  ...CHESS_POSITIONS,
];
const games: GameVector[] = ["cube-games.jsonl", "cube-games-2.jsonl"]
  .flatMap((name) => vectors(name).split("\n"))
  .map((line) => JSON.parse(line));

describe("the WASM build agrees with the native build and the vectors", () => {
  test.each([...Map.groupBy(positions, ({ rules }) => rules)])(
    "on %s positions",
    (rules, group) => {
      for (const { position, actions, perft } of group) {
        const game = start({ rules, position, rounds: 0 });
        const legal = sortedActions(game);
        expect(legal, position).toEqual(native("moves", rules, "--position", position).sort());
        if (actions) expect(legal.join(" "), position).toBe(actions);
        expect(
          perft.map((_, depth) => Number(game.perft(depth + 1))),
          position,
        ).toEqual(perft);
        const deepest = native("perft", rules, perft.length, "--position", position).at(-1);
        expect(Number(deepest), position).toBe(perft.at(-1));
      }
    },
  );

  test.each([...Map.groupBy(games, ({ rules }) => rules)])("on whole %s games", (rules, group) => {
    for (const { sides, rounds, legal, positions, places, ...vector } of group) {
      const game = start({ rules, sides, rounds });
      const actions = vector.actions.split(" ");
      const notation = actions.map((action, index) => {
        if (positions[index]) expect(game.position()).toBe(positions[index]);
        expect(game.legalActions()).toHaveLength(legal[index] ?? -1);
        return orThrow(game.play(action)).notation;
      });
      expect(game.position()).toBe(positions[actions.length]);
      expect(game.outcome()?.places).toEqual(places);
      const printed = native("play", rules, "--sides", sides, "--rounds", rounds, ...actions);
      expect(JSON.parse(printed.join(""))).toMatchObject(summary(game, notation));
    }
  });

  const lineups = builtInRules(engine)
    .filter(({ family }) => family === "cube")
    .flatMap(({ id, lineups }) => lineups.map(({ sides }) => [id, sides]));
  test.each(lineups)("on a greedy game of %s with the sides %s", (rules, sides) => {
    const game = start({ rules, sides, rounds: 10, goal: 25 });
    const steps = [];
    while (!game.outcome()) {
      const best = engine.scoringMoves(game, game.turn())[0]?.view ?? game.legalActions()[0];
      steps.push(orThrow(game.play(best?.action ?? "")));
    }
    const limits = ["--sides", sides, "--rounds", 10, "--goal", 25];
    const printed = native("play", rules, ...limits, ...steps.map(({ action }) => action));
    const notation = steps.map((step) => step.notation);
    expect(JSON.parse(printed.join(""))).toMatchObject(summary(game, notation));
  });

  test.each([
    ["a mate", "f2f3 e7e5 g2g4 d8h4"],
    ["a repetition", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8"],
    ["en passant, castling and promotion", "e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=N O-O"],
  ])("on a chess game with %s", (_, line) => {
    const game = start({ rules: "chess" });
    const notation = line.split(" ").map((action) => orThrow(game.play(action)).notation);
    const printed = native("play", "chess", ...line.split(" "));
    expect(JSON.parse(printed.join(""))).toMatchObject(summary(game, notation));
  });
});

describe("a refused call", () => {
  test.each([
    [{ rules: "draughts" }, "unknown-rules"],
    [{ rules: "chess", position: "8/8/8/8/8/8/8/8 w - - 0 1" }, "invalid-setup"],
    [{ rules: "classic", profile: "{" }, "invalid-file"],
  ])("to start %j returns %s", (setup, name) => {
    expect(engine.start(setup)).toMatchObject({ name });
  });

  test("to play returns an Error with the cause, and changes nothing", () => {
    const game = start({ rules: "chess" });
    const before = game.position();
    const result = game.play("e2e5");
    expect(result).toBeInstanceOf(Error);
    expect(result).toMatchObject({
      name: "illegal-action",
      message: expect.stringContaining("e5"),
    });
    expect(game.position()).toBe(before);
  });
});
