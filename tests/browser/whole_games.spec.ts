// Version 2 games on the real server, from the start position to the usual goal.

import { expectAccessible, expectNoSidewaysScroll } from "./axe.ts";
import { DESKTOP, nextToMove, PHONE, playBest, racePoints } from "./cube_player.ts";
import { expect, test } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

/** So far off that only the goal ends a game. */
const ROUNDS = 200;

/** Reads the goal from the card that states it, and opens the list of scoring moves. */
async function settleIn(player: Visitor): Promise<number> {
  const card = await player.region("How to win").innerText();
  const goal = Number(/anyone at (\d+) points/.exec(card)?.[1]);
  await expect(player.page.locator(".status-line")).toContainText(`Round 1 · Goal ${goal}`);
  await player.button("Got it").click();
  await player.button("Scoring moves").click();
  return goal;
}

/** On every turn the whole race must be on the screen, leader first. */
async function playToTheEnd(people: Visitor[], racers: number): Promise<void> {
  for (let next = await nextToMove(people); next; next = await nextToMove(people)) {
    const points = await racePoints(next);
    expect(points).toEqual(points.toSorted((a, b) => b - a));
    const bars = next.page.locator(".seats").getByRole("progressbar");
    await expect(bars).toHaveCount(racers);
    for (const bar of [bars.first(), bars.last()]) await expect(bar).toBeInViewport();
    await playBest(next);
  }
}

/** The race, the move list and the result must tell one story, also from the stored game alone. */
async function expectWonAtTheGoal(player: Visitor, goal: number): Promise<void> {
  await expect(player.result).toContainText(`reached the goal of ${goal} points`);
  const [record, points] = [await player.moves.allInnerTexts(), await racePoints(player)];
  expect(points[0]).toBeGreaterThanOrEqual(goal);
  expect(record.length % 6).toBe(0);
  expect(record.length).toBeGreaterThan(6 * 3);

  await player.page.reload();
  await expect(player.moves).toHaveText(record);
  await expect(player.result.getByRole("listitem")).toHaveCount(6);
  await expect(player.page.locator(".seat.out")).toHaveCount(0);
  const placed = player.result.locator("li:not(.ally) .points");
  await expect(placed).toHaveText(points.map((each) => new RegExp(`^${each}\\spt`)));
  const marks = await player.page.locator("[aria-label=Moves] .scored").allTextContents();
  const sum = (numbers: number[]) => numbers.reduce((all, each) => all + each, 0);
  expect(sum(marks.map(Number))).toBe(sum(points));
  await expectNoSidewaysScroll(player.page);
  await expectAccessible(player.page);
}

test("a six-seat game is played to its goal", async ({ visit }) => {
  test.slow();
  const player = await visit("/new?rules=classic", DESKTOP);
  await player.choose("Clock", "No clock");
  await player.submitTable({ rounds: ROUNDS });
  const goal = await settleIn(player);
  await playToTheEnd([player], 6);
  await expect(player.status).toHaveText(/^You (win|share first place|finish \d)/);
  await expectWonAtTheGoal(player, goal);
});

test("a team game is played to its goal by two allies, one of them on a phone", async ({
  visit,
}) => {
  test.slow();
  const white = await visit("/new?rules=classic&sides=14v25v36", DESKTOP);
  await white.choose("Clock", "No clock");
  await white.submitTable({ seats: { Black: "Open" }, rounds: ROUNDS });
  const black = await visit(await white.tableLink(), PHONE);
  await black.button(/^Take a seat|^Join .* team/).click();
  const allies = [white, black];
  const [goal = 0] = await Promise.all(allies.map(settleIn));
  await expect(white.region("Your team").locator(".seat")).toContainText([/You/, /Black.*ally/]);
  await playToTheEnd(allies, 3);

  await expect(white.status).toHaveText(/^Your team (wins|shares first place|finishes \d)/);
  await expect(black.status).toHaveText(await white.status.innerText());
  expect(await racePoints(black)).toEqual(await racePoints(white));
  for (const ally of allies) await expectWonAtTheGoal(ally, goal);
});
