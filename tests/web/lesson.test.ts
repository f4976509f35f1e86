import { afterEach, assert, expect, onTestFinished, test, vi } from "vitest";
import { builtInRules, loadEngine } from "../../web/src/engine/engine.ts";
import { Lesson, type Verdict, WRONG_MOVE_MS } from "../../web/src/screens/learn/lesson.ts";
import { STEPS } from "../../web/src/screens/learn/steps.ts";
import { cell } from "./cells.ts";

const engine = await loadEngine();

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
  for (const { solution } of tasks) play(solution);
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

test.each(["classic", "asgard", "rubik"])("only its solution meets the goal of %s", (id) => {
  const { lesson, verdicts, play } = begin(id);
  const solving = lesson.entry.legal.value.filter(({ action }) => {
    lesson.open(stepCalled(id));
    play(action);
    return verdicts.at(-1) === "solved";
  });
  expect(solving.map(({ action }) => action)).toEqual([stepCalled(id).tasks[0]?.solution]);
});

test("a wrong move is shown, then taken back, with a star and a nudge that names the slip", () => {
  vi.useFakeTimers();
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
