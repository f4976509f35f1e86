// Prints the built client's sizes, and the time that a piece's legal targets take in Chromium.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { chromium } from "@playwright/test";
import config from "../playwright.config.ts";
import type { Engine, Setup } from "../src/engine/engine.ts";

type RecordedGame = Setup & { actions: string };

const ROOT = join(import.meta.dirname, "../..");
const ASSETS = join(ROOT, "build/web/assets");
const CHESS_GAME: RecordedGame = {
  rules: "chess",
  actions: "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7",
};

function printSize(title: string, paths: string[]): void {
  const total = (suffix: string) => {
    const bytes = paths.reduce((sum, path) => {
      const compressed = statSync(path + suffix, { throwIfNoEntry: false });
      return sum + (compressed ?? statSync(path)).size;
    }, 0);
    return Math.round(bytes / 1000);
  };
  console.log(`${title}: ${total(".gz")} KB with gzip, ${total(".br")} KB with Brotli`);
}

function assets(pattern: RegExp): string[] {
  return readdirSync(ASSETS)
    .filter((name) => pattern.test(name))
    .map((name) => join(ASSETS, name));
}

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

const index = join(ROOT, "build/web/index.html");
const html = readFileSync(index, "utf8");
const linked = assets(/./).filter((path) => html.includes(`${basename(path)}"`));
printSize("First screen, with its font", [index, ...linked, ...assets(/\.woff2$/)]);
printSize("Rules module, with its JavaScript", assets(/^sixfold_rules.*\.(wasm|js)$/));
printSize("Engine module, with its JavaScript", assets(/^sixfold_engine.*\.(wasm|js)$/));

const lines = readFileSync(join(ROOT, "tests/vectors/cube-games.jsonl"), "utf8").trim().split("\n");
const games = [CHESS_GAME, ...lines.map((line): RecordedGame => JSON.parse(line))];
const browser = await chromium.launch(config.use?.launchOptions);
const page = await browser.newPage();
await page.route("**/*", (route) => {
  const name = basename(new URL(route.request().url()).pathname);
  return route.fulfill(name ? { path: join(ROOT, "build/wasm/bin", name) } : { body: "" });
});
await page.goto("http://localhost/");
for (const [rules, played] of Map.groupBy(games, (game) => game.rules)) {
  const times = await page.evaluate(timeTargets, played.slice(0, 3));
  const at = (share: number) => times[Math.floor(share * (times.length - 1))]?.toFixed(2);
  console.log(
    `Legal targets in ${rules}: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, ` +
      `over ${times.length} positions`,
  );
}
await browser.close();
