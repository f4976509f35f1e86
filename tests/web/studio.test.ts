import { afterEach, expect, test, vi } from "vitest";
import { bareSides } from "../../web/src/boards/rubik/bare_sides.ts";
import { loadRubik } from "../../web/src/engine/rubik.ts";
import { fitsLink, readLine, writeLine } from "../../web/src/screens/studio/address.ts";
import { Draft } from "../../web/src/screens/studio/editor/draft.ts";
import { openFiles } from "../../web/src/screens/studio/files.ts";
import { readFormula } from "../../web/src/screens/studio/limit.ts";
import { turned } from "../../web/src/screens/studio/line.ts";
import { speed } from "../../web/src/screens/studio/preferences.ts";
import { Studio } from "../../web/src/screens/studio/studio.ts";

const rubik = await loadRubik();

function studioAt(address: string) {
  const never = () => new Promise<undefined>(() => {});
  const solver = { solve: never, shorten: never, cancel: vi.fn(), dispose() {} };
  return { studio: new Studio(rubik, readLine(rubik, address), () => solver), solver };
}

afterEach(() => vi.useRealTimers());

test.each([
  "size=3",
  "size=4&moves=R+U'&then=2F2",
  "size=3&moves=R+U&stage=first&moves=U'&then=F&stage=second&then=F'+R'",
  "size=3&moves=R&then=U&stage=late&then=F",
  "cube=UFUFRRRRFDFDDBDBLLLLUBUB&stage=all&then=R'",
])("the link %s is written as it was read", (address) => {
  expect(writeLine(rubik, readLine(rubik, address))).toBe(address);
});

test.each([
  ["size=2.5", /whole number from 2 to 32/],
  ["cube=UUU", /3/],
  ["size=2&moves=R+3F", /column 3/],
  ["moves=(R+U)30000&then=(R+U)30000", /more than 100,000 layers/],
  ["size=32&moves=(x)3126", /more than 100,000 layers/],
])("the link %s is refused", (address, fault) => {
  expect(() => readLine(rubik, address)).toThrow(fault);
});

test("a formula or a move file may turn 100,000 layers, and no more", async () => {
  expect(readFormula(rubik, 32, "(x)3125", "slice")).toHaveProperty("moves.length", 3125);
  expect(readFormula(rubik, 32, "(x)3125 R", "slice")).toMatchObject({ start: 0, end: 9 });

  const { studio } = studioAt("size=32&moves=R");
  const before = studio.line.value;
  await openFiles(studio, [new File(["(x)999999"], "long.rubikmoves")]);
  expect(studio.note.value?.text).toMatch(/^long.rubikmoves was not opened: .*100,000 layers/);
  expect(studio.line.value).toBe(before);
});

test("a line whose text would be refused is not put in a link", () => {
  const line = readLine(rubik, "size=8&moves=(3-4Rw)16000");
  expect(fitsLink(rubik, line)).toBe(true);
  expect(fitsLink(rubik, turned(rubik, line, line.moves))).toBe(false);
});

test("only moves that end on a solved cube count as a solution", () => {
  expect(readLine(rubik, "moves=R&stage=a&then=R'").script?.solves).toBe(true);
  expect(readLine(rubik, "moves=R&stage=a&then=R").script?.solves).toBe(false);
});

test("a solution survives being followed by hand, and is dropped by any other move", () => {
  const line = readLine(rubik, "moves=R+U&stage=a&then=U'+R'");
  const after = (move: string) =>
    writeLine(rubik, turned(rubik, line, readLine(rubik, `moves=${move}`).moves));
  expect(after("U'")).toBe("size=3&moves=R+U&stage=a&moves=U'&then=R'");
  expect(after("F")).toBe("size=3&moves=R+U+F");
});

test("playback keeps the chosen pace, and stops at either end of its script", () => {
  vi.useFakeTimers();
  const { studio } = studioAt("moves=F&stage=a&then=(R+U)100");
  speed.value = 2;
  studio.play(1);
  vi.advanceTimersByTime(1000);
  expect(studio.line.value.at).toBe(1 + 3);
  speed.value = 1000;
  vi.advanceTimersByTime(1000);
  expect([studio.line.value.at, studio.playing.value]).toEqual([201, 0]);
  studio.play(-1);
  vi.advanceTimersByTime(1000);
  expect(studio.cube).toEqual(readLine(rubik, "moves=F").cube);
});

test("a step back is shown as the opposite turn", () => {
  const { studio } = studioAt("then=U");
  speed.value = 2;
  studio.step(1);
  expect(studio.arrival.value?.sweep).toEqual({ axis: 1, first: 2, last: 2, quarters: -1 });
  studio.step(-1);
  expect(studio.arrival.value?.sweep.quarters).toBe(1);
});

test("a change of the cube cancels the search for its solution", () => {
  const { studio, solver } = studioAt("moves=R");
  void studio.solve();
  solver.cancel.mockClear();
  studio.step(-1);
  expect(solver.cancel).toHaveBeenCalled();
  expect(studio.solving.value).toBeUndefined();
});

test("a half-painted cube has only the faults that are certain", () => {
  const draft = Draft.resumed(rubik, 3);
  const [frontTop, topFront, yellow, white] = [19, 7, 3, 0];
  draft.paint([frontTop], yellow);
  expect(draft.faults.value).toEqual([]);
  draft.paint([topFront], white);
  expect(draft.faulty.value).toEqual(new Set([frontTop, topFront]));
});

test("a closed cube has bare sides only where a turn parts it", () => {
  const normals = rubik.faces().map(({ normal }) => normal);
  const build = { size: 10, full: true, open: false };
  expect(bareSides(build, normals)).toEqual([]);
  expect(bareSides(build, normals, { axis: 0, first: 4, last: 4 })).toHaveLength(4 * 4 * 100);
});
