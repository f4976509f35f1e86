import { assert, expect, test } from "vitest";
import { builtInRules, loadEngine } from "../../web/src/engine/engine.ts";
import {
  changeRules,
  forLineup,
  forRules,
  type TableForm,
  toRequest,
  withSeatChoice,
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
  const teamed = choose({ ...form, seatPlan: withSeatChoice(form, 4, "open") }, "14v25v36");
  const { sides, goal, seats } = await request(teamed);
  expect([sides, goal]).toEqual(["14v25v36", 55]);
  expect(seats?.map(({ side }) => side)).toEqual([1, 2, 3, 5, 6]);
});

function switchTo(key: string, form: TableForm, engines: string[] = []): TableForm {
  return { ...form, ...changeRules(form, formFor(key).rules, {}, engines) };
}

test("other rules keep what was entered, and each game keeps its own position", async () => {
  const typed = { minutes: "7", goal: "55", rounds: "12", position: "a cube position" };
  const cube = formFor("classic", { ...typed, timing: "days", days: "5", listed: false });
  cube.seatPlan[4] = { side: 5, choice: "invite", name: "Ada" };
  const chess = switchTo("chess", cube);
  expect(await request(chess)).toMatchObject({
    clock: { days: 5 },
    listed: false,
    goal: undefined,
    rounds: undefined,
    position: undefined,
    seats: [
      { side: 1, occupant: "me" },
      { side: 2, occupant: "invite", account: "Ada" },
    ],
  });
  expect(switchTo("chess960", { ...chess, position: "a FEN" }).position).toBe("a FEN");
  expect(switchTo("classic", chess)).toMatchObject(typed);
});

test("other rules keep our seat, and only an engine that plays them", () => {
  const six = formFor("classic");
  const last = { ...six, seatPlan: withSeatChoice(six, 6, "me") };
  expect(switchTo("chess", last).seatPlan.map(({ choice }) => choice)).toEqual(["me", "ai"]);
  expect(switchTo("chess", six).minutes).toBe("10");
  const outside = formFor("chess", { ai: { level: 8, engine: "fish" } });
  expect(switchTo("chess960", outside, ["fish"]).ai.engine).toBe("fish");
  expect(switchTo("classic", outside).ai).toEqual({ level: 8 });
});

test("a rated game asks for no goal or round limit of its own, and a goal of 0 is sent", async () => {
  const typed = { goal: "0", rounds: "12" };
  expect(await request(formFor("classic", typed))).toMatchObject({ goal: 0, rounds: 12 });
  const rated = await request(formFor("classic", { ...typed, rated: true }));
  expect([rated.goal, rated.rounds]).toEqual([undefined, undefined]);
});
