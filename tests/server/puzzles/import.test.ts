import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { lacking } from "../../deploy/tools.ts";
import { Caller } from "../support/caller.ts";
import { root, Server } from "../support/server.ts";
import { nextFor, progressOf } from "./fixtures.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl";
const file = join(server.data, "puzzles.csv");

/** The move's number makes it a puzzle of its own. */
const line = (move: number, { moves = "b7b6 a1a8", rating = "1500", themes = "mate" } = {}) =>
  `p${move},6k1/1p3ppp/8/8/8/8/8/R5K1 b - - 0 ${move},${moves},${rating},80,90,7,${themes},https://example.org/${move}`;

function importText(text: string | Buffer) {
  writeFileSync(file, text);
  return server.admin("import-puzzles", file);
}

const counts = (added: number, known = 0, refused = 0) =>
  `Puzzles added: ${added}, known already: ${known}, refused: ${refused}.\n`;

test("importing the shipped puzzles before their first use leaves them the daily ones", async () => {
  const { stdout } = server.admin("import-puzzles", join(root, "engine-core/puzzle/chess.csv"));
  expect(stdout).toMatch(/added: 0, known already: \d{4}, refused: 0/);
  expect((await progressOf(await new Caller(server).asGuest(), "chess")).daily).not.toBeNull();
});

test("good lines are served at once, bad ones are named, and a second run adds nothing", async () => {
  const text = [
    HEADER,
    line(1, { themes: "clubNight mate" }),
    line(2, { moves: "b7b6 a1b8" }),
    "",
    line(3, { rating: "hard" }),
    line(4),
    line(4),
  ].join("\n");
  const first = importText(text);
  expect(first).toMatchObject({ status: 0, stdout: counts(2, 1, 2) });
  expect(first.stderr).toMatch(/^line 3: .*a1b8.*\nline 5: the rating .*hard.*\n$/);
  expect(importText(text).stdout).toBe(counts(0, 3, 2));

  const solver = await new Caller(server).asGuest();
  const { themes } = await solver.ok("GET /puzzles/themes");
  expect(themes).toContainEqual({ game: "chess", theme: "clubNight", puzzles: 1 });
  expect(await nextFor(solver, "chess", "clubNight")).toMatchObject({
    first_move: "b7b6",
    rating: 1500,
    source: "https://example.org/1",
  });
});

test("a file that a spreadsheet has saved gives the same puzzles", () => {
  const saved = (move: number, separator: string) =>
    ["Échecs du club", "", HEADER, line(move, { rating: "1.500" }), ",,,"]
      .map((row) => `${row.replaceAll(",", separator)}\r\n`)
      .join("");
  const files = [
    Buffer.from(`\ufeff${saved(10, "\t")}`, "utf16le"),
    Buffer.from(saved(11, ";"), "latin1"),
    Buffer.from(`\ufeff${saved(12, ",")}`),
  ];
  for (const bytes of files) expect(importText(bytes).stdout).toBe(counts(1));
  const rows = server.sql(
    "select rating, moves, themes from puzzles where source like 'https://example.org/1_'",
  );
  expect(rows.split("\n")).toEqual(Array(3).fill("1500|b7b6 a1a8|mate"));
});

test("standard input may be a pipe or a socket, and longer than a batch", () => {
  const program = resolve(root, process.env.SIXFOLD_SERVER ?? "build/bin/sixfold-server");
  const words = [program, "admin", "--data", server.data, "import-puzzles", "-"];
  const lines = Array.from({ length: 5500 }, (_, index) => line(100 + index));
  const options = { input: lines.join("\n"), encoding: "utf8" } as const;
  expect(spawnSync("sh", ["-c", 'cat | "$@"', "sh", ...words], options).stdout).toBe(counts(5500));
  expect(spawnSync(program, words.slice(1), options).stdout).toBe(counts(0, 5500));
});

test("a theme is found however many puzzles lie between it and the player", async () => {
  expect(importText(`${HEADER}\n${line(9000, { rating: "3000", themes: "rare" })}`).status).toBe(0);
  server.sql(`insert into puzzles select 'filler' || n, game, rules, sides, position, moves, 2900,
              'mate', source, false from puzzles, generate_series(1, 21000) n where themes = 'rare'`);
  const solver = await new Caller(server).asGuest();
  expect(await nextFor(solver, "chess", "rare")).toMatchObject({ rating: 3000 });
  server.sql("delete from puzzles where id like 'filler%'");
});

test("what is no file of puzzles is refused with its cause", () => {
  const failure = (run: { status: number | null; stderr: string }) =>
    run.status === 0 ? "accepted" : run.stderr;
  expect(failure(importText(""))).toContain("there is no puzzle in it");
  expect(failure(importText("FEN,Rating\n"))).toContain("no column Moves");
  expect(failure(importText("a,b,c,d\n".repeat(1000))).split("\n").length).toBeLessThan(110);
  expect(failure(server.admin("import-puzzles", `${file}.gone`))).toContain("cannot read");
  expect(failure(server.admin("import-puzzles", `${file}.zst`))).toContain("zstdcat");
});

const data = resolve(root, process.env.SIXFOLD_TEST_DATA ?? "../shared/data");
const sample = join(data, "puzzles/lichess-sample.csv");

test.skipIf(lacking(existsSync(sample)))("Lichess's own file is read in full", () => {
  const lines = readFileSync(sample, "utf8").trim().split("\n").length - 1;
  expect(server.admin("import-puzzles", sample).stdout).toBe(counts(lines));
});
