import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { orThrow } from "../../web/src/engine/engine.ts";
import { allMoves, loadRubik } from "../../web/src/engine/rubik.ts";
import { root, temporaryFolder } from "../server/support/server.ts";

const rubik = await loadRubik();
const solver = new rubik.Solver({ load: () => undefined, save() {} });
const cache = temporaryFolder();
afterAll(() => rmSync(cache, { recursive: true }));

function native(...words: (string | number)[]): string {
  return execFileSync(join(root, "build/bin/sixfold"), ["rubik", ...words.map(String)], {
    encoding: "utf8",
    env: { ...process.env, SIXFOLD_CACHE: cache },
    stdio: "pipe",
  }).trim();
}

test.each([2, 3, 4, 7, 32])("a scramble of size %i is the same as the native one", (size) => {
  const moves = rubik.scramble(size, 2_000_000_011n, 200);
  const text = rubik.movesText(size, moves, "standard");
  expect(text).toBe(native("scramble", size, "--seed", 2_000_000_011, "--length", 200));
  expect(rubik.facelets(rubik.applied(rubik.solvedCube(size), moves))).toBe(
    native("apply", size, text),
  );
});

test.each([2, 3, 4, 5, 8])("a random cube of size %i gets the native solution", (size) => {
  const cube = rubik.randomCube(size, 5n);
  expect(rubik.facelets(cube)).toBe(native("random", size, "--seed", 5));
  const moves = allMoves(orThrow(solver.solve(cube, [], () => {})));
  expect(rubik.solves(cube, moves)).toBe(true);
  expect(rubik.movesText(size, moves, "standard")).toBe(native("solve", rubik.facelets(cube)));
});

test("a layer's sweep, by the right-hand rule, is its move", () => {
  const text = (axis: number, layer: number) =>
    rubik.movesText(3, rubik.swept({ axis, first: layer, last: layer, quarters: 1 }), "standard");
  expect([0, 1, 2].flatMap((axis) => [text(axis, 0), text(axis, 2)]).join(" ")).toBe(
    "L R' D U' B F'",
  );
  for (const move of rubik.scramble(5, 1n, 60)) {
    expect([...rubik.swept(rubik.sweepOf(5, move))]).toEqual([move]);
  }
});

test("a formula's fault is placed in the units of JavaScript's strings", () => {
  expect(rubik.parseMoves(3, "# 🙂\nR’ 4F", "slice")).toMatchObject({ start: 8, end: 10 });
});
