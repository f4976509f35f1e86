import { assert, expect, test } from "vitest";
import { builtInRules, loadEngine } from "../../web/src/engine/engine.ts";
import {
  forLineup,
  forRules,
  type TableForm,
  toRequest,
  withSitter,
} from "../../web/src/screens/create/table_form.ts";

const offered = builtInRules(await loadEngine());

function formFor(key: string, fields: Partial<TableForm> = {}): TableForm {
  const rules = offered.find((each) => each.key === key);
  assert(rules);
  const options = { ai: { level: 3 }, listed: true, rated: false, readyCheck: false };
  return { ...forRules(rules, {}), ...options, ...fields };
}

const choose = (form: TableForm, sides: string) => ({ ...form, ...forLineup(form, sides, {}) });
const request = (form: TableForm) => toRequest(form, async (name) => name);

test("six sides get 3 minutes and 5 seconds, and two get more, unless a clock was typed", async () => {
  const six = formFor("classic");
  expect((await request(six)).clock).toEqual({ initial_ms: 180_000, increment_ms: 5000 });
  expect([choose(six, "14").minutes, formFor("hodge").minutes]).toEqual(["10", "10"]);
  expect(choose(choose(six, "14"), "135v246").minutes).toBe("3");
  expect(choose({ ...six, minutes: "7" }, "14").minutes).toBe("7");
});

test("forming teams keeps the seats and the goal that were chosen", async () => {
  const form = formFor("classic", { goal: "55" });
  const teamed = choose({ ...form, sitters: withSitter(form, 4, "open") }, "14v25v36");
  const { sides, goal, seats } = await request(teamed);
  expect([sides, goal]).toEqual(["14v25v36", 55]);
  expect(seats?.map(({ side }) => side)).toEqual([1, 2, 3, 5, 6]);
});

test("a rated game asks for no goal or round limit of its own, and a goal of 0 is sent", async () => {
  const typed = { goal: "0", rounds: "12" };
  expect(await request(formFor("classic", typed))).toMatchObject({ goal: 0, rounds: 12 });
  const rated = await request(formFor("classic", { ...typed, rated: true }));
  expect([rated.goal, rated.rounds]).toEqual([undefined, undefined]);
});
