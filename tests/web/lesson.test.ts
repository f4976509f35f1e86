import { afterEach, assert, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { builtInRules, completeSetup, loadEngine, orThrow } from "../../web/src/engine/engine.ts";
import { Replay } from "../../web/src/engine/replay.ts";
import {
  Lesson,
  REPLY_MS,
  type Verdict,
  WRONG_MOVE_MS,
} from "../../web/src/screens/learn/lesson.ts";
import { STEPS } from "../../web/src/screens/learn/steps.ts";
import { cell } from "./cells.ts";

const engine = await loadEngine();

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function stepCalled(id: string) {
  const step = STEPS.find((each) => each.id === id);
  assert(step);
  return step;
}

function begin(id: string) {
  const verdicts: Verdict[] = [];
  const lesson = new Lesson(engine, stepCalled(id), (verdict) => verdicts.push(verdict));
  onTestFinished(() => lesson.dispose());
  const play = (text: string) => {
    const action = lesson.entry.legal.value.find((legal) => legal.action === text);
    assert(action, `${text} is not legal`);
    lesson.entry.confirm(action);
  };
  return { lesson, verdicts, play };
}

test.each(STEPS)("the rules allow the solution of $id, and it solves the step", ({ id, tasks }) => {
  const { lesson, verdicts, play } = begin(id);
  for (const { solution } of tasks) {
    play(solution);
    vi.runAllTimers();
  }
  expect(lesson.text.value + lesson.praise.value).not.toMatch(/undefined|NaN/);
  expect(verdicts).toEqual([...tasks.slice(1).map(() => "right"), "solved"]);
  expect(lesson.entry.legal.value).toEqual([]);
});

test("the steps have addresses of their own, and cover every piece and every cube profile", () => {
  const ids = STEPS.map(({ id }) => id);
  const profiles = builtInRules(engine).filter(({ family }) => family === "cube");
  const pieces = ["pawn", "knight", "bishop", "rook", "queen", "king"];
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids).toEqual(expect.arrayContaining([...pieces, ...profiles.map(({ key }) => key)]));
});

test.each(["asgard", "rubik"])("only its solution meets the goal of %s", (id) => {
  const { lesson, verdicts, play } = begin(id);
  const solving = lesson.entry.legal.value.filter(({ action }) => {
    lesson.open(stepCalled(id));
    play(action);
    return verdicts.at(-1) === "solved";
  });
  expect(solving.map(({ action }) => action)).toEqual([stepCalled(id).tasks[0]?.solution]);
});

test("a wrong move is shown, then taken back, with a star and a nudge that names the slip", () => {
  const { lesson, play } = begin("coordinates");
  const queen = () => lesson.shown.value.view.pieces[0]?.cell;
  expect(lesson.stars.value.size).toBe(0);
  play("d44g44");
  expect([queen(), lesson.entry.legal.value]).toEqual([cell("g44"), []]);
  expect(lesson.help.value).toBe("That was g4.L4, and the star is on g4.L7. Check the level.");
  vi.advanceTimersByTime(WRONG_MOVE_MS);
  expect([queen(), [...lesson.stars.value]]).toEqual([cell("d44"), [cell("g47")]]);
  play("d44g47");
  expect([lesson.help.value, lesson.stars.value.size]).toEqual([undefined, 0]);
});

test("a move that the rules refuse is explained by them, and is no try", () => {
  const { lesson, verdicts } = begin("king");
  lesson.entry.press(cell("d43"));
  lesson.entry.press(cell("e54"));
  expect([lesson.refusal.value, verdicts]).toEqual([expect.stringContaining("rook"), []]);
});

test("the answer is shown on the boards and in words", () => {
  const { lesson } = begin("knight");
  lesson.answered.value = true;
  expect(lesson.entry.suggested.value?.action).toBe("d42e44");
  expect(lesson.help.value).toBe("Move from d4.L2 to e4.L4.");
});

test("in Hodge, any of the three linked knights makes the move", () => {
  const { lesson, verdicts } = begin("hodge");
  const twin = lesson.entry.legal.value.find(({ action }) => action === "d41d53")?.arrows[2];
  assert(twin);
  lesson.entry.press(twin.from);
  lesson.entry.press(twin.to);
  expect(verdicts).toEqual(["solved"]);
});

/** The first moves of a step that pass a test, and the one that the step wants. */
function movesThat(id: string, pass: (replay: Replay, action: string) => boolean) {
  const { setup, tasks } = stepCalled(id);
  const replay = new Replay(engine, setup);
  onTestFinished(() => replay.dispose());
  const actions = replay.after([]).legal.map(({ action }) => action);
  return { found: actions.filter((action) => pass(replay, action)), wanted: [tasks[0]?.solution] };
}

test("where one move is wanted, no other scores as much, mates or reaches the goal", () => {
  const points = (replay: Replay, action: string) =>
    replay.after([action]).view.sides[0]?.points ?? 0;
  const cases = [
    movesThat("classic", (replay, action) => points(replay, action) >= points(replay, "b22g22")),
    movesThat("mate", (replay, action) => replay.after([action]).view.matedBy === 1),
    movesThat("goal", (replay, action) => replay.after([action]).view.lastRound),
  ];
  for (const { found, wanted } of cases) expect(found).toEqual(wanted);
});

test("the rivals reply one by one, and only then is there a next task", () => {
  const { lesson, verdicts, play } = begin("mate");
  const seen = () => [lesson.shown.value.steps, lesson.waiting.value, lesson.done.value];
  play("g72g77");
  expect([seen(), lesson.entry.legal.value, verdicts]).toEqual([[1, true, 0], [], []]);
  vi.advanceTimersByTime(REPLY_MS);
  expect(seen()).toEqual([2, true, 0]);
  expect(lesson.text.value).toContain(`scores ${lesson.shown.value.view.sides[0]?.points},`);
  vi.advanceTimersByTime(REPLY_MS);
  expect([seen(), lesson.shown.value.view.matedBy]).toEqual([[3, false, 1], 5]);
});

test("a step that is left during a reply plays nothing into the next", () => {
  const { lesson, play } = begin("mate");
  play("g72g77");
  lesson.open(stepCalled("goal"));
  vi.runAllTimers();
  expect([lesson.shown.value.steps, lesson.waiting.value]).toEqual([0, false]);
});

test("the last round is played out, and won though a rival passes the goal too", () => {
  const { lesson, play } = begin("goal");
  play("b22c24");
  vi.runAllTimers();
  const { outcome, view } = lesson.shown.value;
  expect(outcome).toEqual({ reason: "goal", places: [1, 0, 2, 0, 3, 0] });
  expect(view.sides[1]?.points).toBeGreaterThan(view.goal);
  const { goal } = orThrow(completeSetup(engine, { rules: "classic" }));
  expect(lesson.text.value).toContain(`with six sides it is ${goal}.`);
});
