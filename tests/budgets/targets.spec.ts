import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "@playwright/test";
import type { Engine, Setup } from "../../web/src/engine/engine.ts";
import { root } from "../server/support/server.ts";

type RecordedGame = Setup & { actions: string };

const CHESS_GAME: RecordedGame = {
  rules: "chess",
  actions: "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7",
};

/** Runs in the page. For each position, the mean time to list its actions and keep one piece's. */
async function timeTargets(games: RecordedGame[]): Promise<number[]> {
  const REPEATS = 10;
  const engine: Engine = await (await import(`${location.origin}/sixfold_rules.js`)).default();
  const times: number[] = [];
  for (const { actions, ...setup } of games) {
    const game = engine.start(setup);
    if (game instanceof Error) throw game;
    for (const action of actions.split(" ")) {
      const begun = performance.now();
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        const arrows = game.legalActions().flatMap((legal) => legal.arrows);
        arrows.filter(({ from }) => from === arrows[0]?.from);
      }
      times.push((performance.now() - begun) / REPEATS);
      game.play(action);
    }
    game.delete();
  }
  return times.sort((a, b) => a - b);
}

test("a piece's legal targets are timed at every position of recorded games", async ({ page }) => {
  const lines = readFileSync(join(root, "tests/vectors/cube-games.jsonl"), "utf8").trim();
  const games = [CHESS_GAME, ...lines.split("\n").map((line): RecordedGame => JSON.parse(line))];
  await page.route("**/*", (route) => {
    const name = basename(new URL(route.request().url()).pathname);
    return route.fulfill(name ? { path: join(root, "build/wasm/bin", name) } : { body: "" });
  });
  await page.goto("http://localhost/");
  for (const [rules, all] of Map.groupBy(games, (game) => game.rules)) {
    const played = all.slice(0, 3);
    const times = await page.evaluate(timeTargets, played);
    expect(times).toHaveLength(played.flatMap(({ actions }) => actions.split(" ")).length);
    const at = (share: number) => times[Math.floor(share * (times.length - 1))]?.toFixed(2);
    console.log(
      `Legal targets in ${rules}: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, ` +
        `over ${times.length} positions`,
    );
  }
});
