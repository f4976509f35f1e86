import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { root, temporaryFolder } from "../server/support/server.ts";
import { annotatedPgn, CHESS, ENDLESS_CUBE, pgnCollection, randomGame } from "./random_games.ts";
import { type Job, SCALES, Scaling } from "./scaling.ts";

/** A command's arguments, with its standard input if it reads any. */
type Row = [feature: string, job: Job, words: string, input?: string];

function sixfold(cwd: string, words: string, input?: string): string {
  const args = words.split(" ").map((word) => word.replaceAll("~", " "));
  const options = { cwd, input, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 } as const;
  return execFileSync(join(root, "build/bin/sixfold"), args, options);
}

/** Writes the files that the commands read. In their words, `~` is a space within an argument. */
async function commands(folder: string, scale: number): Promise<Row[]> {
  const run = (words: string) => sixfold(folder, words).trim();
  const chess = (await randomGame(CHESS, 80 * scale)).actions.join(" ");
  const cube = (await randomGame(ENDLESS_CUBE, 120 * scale)).actions.join(" ");
  const cubeRules = "classic --rounds 0 --goal 0";
  writeFileSync(join(folder, "games.pgn"), await pgnCollection(2000 * scale));
  writeFileSync(join(folder, "notes.pgn"), await annotatedPgn(80 * scale));
  const fens = run("pgn games.pgn").split("\n");
  const mates = fens.slice(0, 100 * scale).map((fen) => `${fen.split(" ", 4).join(" ")} dm 9;\n`);
  writeFileSync(join(folder, "suite.epd"), mates.join(""));
  const formula = run(`rubik scramble 3 --length ${1000 * scale}`).replaceAll(" ", "~");
  run("rubik random 32 --save 32.rubik.json");
  const size = 3 * scale;
  run(`rubik random ${size} --save cube.rubik.json`);
  run("rubik solve cube.rubik.json");
  const uci = `position startpos moves ${chess}\n`;
  const games = `--games ${6 * scale} --quiet`;
  return [
    ["rules", "same", "rules classic"],
    ["moves", "same", "moves classic"],
    ["perft: depth 4, then 5", "grows", `perft chess ${scale === 1 ? 4 : 5}`],
    ["play: 80 plies", "grows", `play chess ${chess} --save chess.json`],
    ["play: 120 cube actions", "grows", `play ${cubeRules} ${cube} --save cube.json`],
    ["replay --pgn: 80 plies", "grows", "replay chess.json --pgn"],
    ["replay: 120 cube actions", "grows", "replay cube.json"],
    ["opening: 80 plies", "grows", `opening ${chess}`],
    ["pgn: 2,000 games", "grows", "pgn games.pgn"],
    ["pgn --rewrite: 2,000 games", "grows", "pgn games.pgn --rewrite"],
    ["pgn --rewrite: 80 annotated plies", "grows", "pgn notes.pgn --rewrite"],
    ["best: 50,000 nodes", "grows", `best chess --nodes ${50_000 * scale} --seed 1`],
    ["best: 500 cube nodes", "grows", `best classic --nodes ${500 * scale} --seed 1`],
    ["best: after 120 cube actions", "same", `best ${cubeRules} ${cube} --nodes 500 --seed 1`],
    ["uci: 100 positions of 80 plies", "grows", "uci", `${uci.repeat(100)}go depth 1\n`],
    ["suite: 100 positions", "grows", "suite suite.epd --depth 3 --quiet"],
    ["match: 6 games", "grows", `match chess --depth 2 ${games} --pgn match${scale}.pgn`],
    ["match: 6 cube games", "grows", `match classic --both level=1 --nodes 4 ${games}`],
    ["match: 2,000 openings", "grows", "match chess --depth 1 --games 2 --openings games.pgn"],
    ["rubik apply: 1,000 turns", "grows", `rubik apply 3 ${formula}`],
    ["rubik moves --simplify: 1,000 turns", "grows", `rubik moves 3 ${formula} --simplify`],
    ["rubik scramble: 1,000 turns", "grows", `rubik scramble 32 --length ${1000 * scale} --save m`],
    ["rubik play: those, at size 32", "grows", "rubik play 32.rubik.json m"],
    ["rubik random: size 3", "grows", `rubik random ${size}`],
    ["rubik check: size 3", "grows", "rubik check cube.rubik.json"],
    ["rubik hash: size 3", "grows", "rubik hash cube.rubik.json"],
    ["rubik solve: size 3", "grows", "rubik solve cube.rubik.json"],
  ];
}

test("each command, at its usual size and at ten times that", async () => {
  const folder = temporaryFolder();
  const scaling = new Scaling();
  try {
    for (const scale of SCALES) {
      for (const [feature, job, words, input] of await commands(folder, scale)) {
        const begun = performance.now();
        sixfold(folder, words, input);
        scaling.add(feature, job, performance.now() - begun);
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  scaling.judge();
});
