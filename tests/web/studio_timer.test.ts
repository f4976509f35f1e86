import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { loadRubik } from "../../web/src/engine/rubik.ts";
import { readLine } from "../../web/src/screens/studio/address.ts";
import {
  best,
  bestAverage,
  currentAverage,
  meanOfFinished,
} from "../../web/src/screens/studio/timer/averages.ts";
import { solvesCsv } from "../../web/src/screens/studio/timer/csv.ts";
import { scrambleText } from "../../web/src/screens/studio/timer/scramble.ts";
import {
  DNF,
  formatResult,
  resultOf,
  type Solve,
} from "../../web/src/screens/studio/timer/solve.ts";
import { SolveLog } from "../../web/src/screens/studio/timer/solve_log.ts";
import {
  IDLE,
  interrupted,
  pressed,
  released,
  ticked,
} from "../../web/src/screens/studio/timer/stopwatch.ts";
import { Timer } from "../../web/src/screens/studio/timer/timer.ts";

const rubik = await loadRubik();
const SOLVE: Solve = {
  id: "a",
  size: 3,
  onScreen: false,
  seed: 1,
  length: 4,
  at: 0,
  timeMs: 12_349,
  penalty: "none",
};

/** As in a browser, its keys are its own properties. */
function storage(): Storage {
  const items: Record<string, string> = Object.create({
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, text: string) => Reflect.set(items, key, text),
    removeItem: (key: string) => Reflect.deleteProperty(items, key),
  });
  return items as unknown as Storage;
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("localStorage", storage());
  vi.stubGlobal("sessionStorage", storage());
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

describe("results", () => {
  test("a single is truncated, and includes its penalty", () => {
    expect(resultOf(SOLVE)).toBe(1234);
    expect(resultOf({ ...SOLVE, penalty: "+2" })).toBe(1434);
    expect(resultOf({ ...SOLVE, penalty: "DNF" })).toBe(DNF);
  });

  test("a result is written with no leading zeros", () => {
    const written = [0, 907, 5999, 6000, 60_250, 360_001, DNF, undefined].map(formatResult);
    expect(written.join(" ")).toBe("0.00 9.07 59.99 1:00.00 10:02.50 1:00:00.01 DNF –");
  });

  test("an ao5 drops the best and the worst of the last five, and is rounded", () => {
    expect(currentAverage([1, 900, 1001, 5000, 1001, 1000], 5)).toBe(1001);
    expect(currentAverage([900, 1000, 1100, 1200], 5)).toBeUndefined();
  });

  test.each([
    [5, 1],
    [12, 1],
    [100, 5],
  ])("an average of %i bears %i DNF and no more", (of, borne) => {
    const withDnfs = (dnfs: number) =>
      Array.from({ length: of }, (_, at) => (at < dnfs ? DNF : 1000));
    expect(currentAverage(withDnfs(borne), of)).toBe(1000);
    expect(currentAverage(withDnfs(borne + 1), of)).toBe(DNF);
  });

  test("the best average is that of any solves in a row", () => {
    expect(bestAverage([900, 100, 200, 300, 400, 500, DNF, DNF], 5)).toBe(300);
    expect(bestAverage([900, 800, 300, 200, 100, 100], 5)).toBe(200);
    expect(bestAverage([100, 200, 300, 400], 5)).toBeUndefined();
  });

  test("the mean and the best pass over a DNF", () => {
    expect([meanOfFinished([DNF, 100, 200]), best([DNF, 100, 200])]).toEqual([150, 100]);
    expect([meanOfFinished([DNF]), best([DNF]), best([])]).toEqual([undefined, DNF, undefined]);
  });

  test("the CSV gives the time, the result and the scramble", () => {
    expect(solvesCsv(rubik, [{ ...SOLVE, penalty: "+2" }]).split("\r\n")).toEqual([
      "date,size,cube,seconds,penalty,result,scramble",
      `1970-01-01T00:00:00.000Z,3x3,real,12.34,+2,14.34,${scrambleText(rubik, SOLVE)}`,
      "",
    ]);
  });
});

describe("the stopwatch", () => {
  const held = pressed(IDLE, 0, false);
  const running = released(held, 1000);
  const inspecting = released(pressed(IDLE, 0, true), 0);

  test("a tap starts nothing, and a hold starts at its release", () => {
    expect(released(held, 399)).toEqual(IDLE);
    expect(ticked(held, 400).phase).toBe("ready");
    expect(pressed(running, 9500, false)).toMatchObject({ phase: "stopped", timeMs: 8500 });
  });

  test("a bounce does not stop it, and a second press after a stop does not start it", () => {
    expect(pressed(running, 1100, false)).toBe(running);
    const stopped = pressed(running, 5000, false);
    expect(released(pressed(stopped, 5200, true), 7000)).toEqual(IDLE);
    expect(pressed(stopped, 5600, false).phase).toBe("holding");
  });

  test("an interrupted or short hold goes back to where it began", () => {
    expect(interrupted(ticked(held, 1000))).toEqual(IDLE);
    expect(released(pressed(inspecting, 3000, true), 3100)).toEqual({
      phase: "inspecting",
      since: 0,
    });
    expect(interrupted(running)).toBe(running);
  });

  test.each([
    [14_999, "none"],
    [15_000, "+2"],
    [16_999, "+2"],
    [17_000, "DNF"],
  ])("a start after %i ms of inspection has the penalty %s", (start, penalty) => {
    const started = released(pressed(inspecting, 14_000, true), start);
    expect(pressed(started, start + 5000, true)).toMatchObject({ timeMs: 5000, penalty });
  });
});

describe("the log", () => {
  const ids = (log: SolveLog) => log.all.value.map(({ id }) => id);

  test("two tabs that have not heard of each other keep both their solves", () => {
    const [one, other] = [new SolveLog(), new SolveLog()];
    one.put({ ...SOLVE, id: "late", at: 2 });
    other.put({ ...SOLVE, id: "early", at: 1 });
    other.put(SOLVE);
    other.remove(SOLVE);
    expect(ids(new SolveLog())).toEqual(["early", "late"]);
  });

  test("a damaged solve hides no other", () => {
    new SolveLog().put(SOLVE);
    for (const [at, text] of ["{", "null", JSON.stringify({ ...SOLVE, timeMs: "x" })].entries()) {
      localStorage.setItem(`sixfold.solve.1.${at}`, text);
    }
    expect(ids(new SolveLog())).toEqual(["a"]);
  });

  test("a solve that the browser refuses is listed, as unsaved", () => {
    vi.stubGlobal("localStorage", undefined);
    const log = new SolveLog();
    log.put(SOLVE);
    expect([log.all.value, log.unsaved.value]).toEqual([[SOLVE], [SOLVE]]);
  });
});

describe("the timer", () => {
  const turn = (timer: Timer, formula: string) =>
    timer.studio.value.turn(readLine(rubik, `size=3&moves=${formula}`).moves);

  function started(): Timer {
    const timer = new Timer(rubik, 3);
    timer.press(performance.now());
    vi.advanceTimersByTime(500);
    timer.release(performance.now());
    vi.advanceTimersByTime(7000);
    return timer;
  }

  test("a stop records the solve with its scramble, under its size, and deals another", () => {
    const timer = started();
    const task = timer.task.value;
    timer.press(performance.now());
    expect(timer.log.of(task)).toMatchObject([{ ...task, timeMs: 7000 }]);
    expect(timer.log.of({ ...task, size: 4 })).toEqual([]);
    expect(timer.task.value.seed).not.toBe(task.seed);
  });

  test("an abandoned solve is not recorded", () => {
    const timer = started();
    timer.abandon();
    expect([timer.watch.value, timer.log.all.value]).toEqual([IDLE, []]);
  });

  test("the screen's cube is timed from its first turn until solved, across a reload", () => {
    const first = new Timer(rubik, 3);
    first.choose({ onScreen: true });
    const scramble = scrambleText(rubik, first.task.value);
    turn(first, "y");
    vi.advanceTimersByTime(9000);
    turn(first, "R");
    vi.advanceTimersByTime(3000);
    first.dispose();
    const timer = new Timer(rubik, 3);
    turn(timer, `R' y' (${scramble})'`);
    turn(timer, "U");
    vi.advanceTimersByTime(1000);
    timer.tick(performance.now());
    expect(timer.log.all.value).toMatchObject([{ onScreen: true, timeMs: 3000 }]);
    expect([timer.watch.value, timer.studio.value.line.value.at]).toEqual([IDLE, 0]);
  });
});
