import { PROFILE_STEPS } from "../../web/src/screens/learn/profile_steps.ts";
import type { Step } from "../../web/src/screens/learn/step.ts";
import { COURSE } from "../../web/src/screens/learn/steps.ts";
import { expectFitInEachTheme } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

async function solve(pupil: Visitor, { id, title, praise, tasks }: Step): Promise<void> {
  const task = pupil.region("Task");
  await expect(pupil.status).toHaveText(title);
  await expect(pupil.page).toHaveURL(new RegExp(`#${id}$`));
  for (const { ask, solution } of tasks) {
    await expect(task).toContainText(ask);
    const [from, to] = solution.match(/[a-h]\d\d/g)?.map((at) => at.replace(/\d$/, ".L$&")) ?? [];
    if (from && to) await pupil.move(from, to);
    else {
      await pupil.button("Turn a layer").click();
      await pupil.choose("Axis", "Level");
      await pupil.choose("Layer", "3");
      await pupil.button("Turn level 3").click();
    }
    if (solution.endsWith("q")) await pupil.button("Queen").click();
  }
  // Praise that is not fixed quotes the points of the laws.
  await expect(task).toContainText(typeof praise === "string" ? praise : /\d+ points/);
  await pupil.link("Next").click();
}

test("the whole lesson is solved by pointer, and leads to the first game", async ({ visit }) => {
  const pupil = await visit("/learn", { webgl: false });
  const { page } = pupil;
  await pupil.move("d2.L4", "d5.L4");
  await expect(pupil.region("Task")).toContainText("Check the rank");
  await expect(pupil.cell("d2.L4")).toHaveAccessibleName(/rook/);
  for (const step of COURSE) await solve(pupil, step);

  await page.goto("/learn");
  await expect(pupil.status).toHaveText("You can play cube chess");
  await expectFitInEachTheme(page);
  for (const step of PROFILE_STEPS) {
    await page.locator(`a[href="/learn#${step.id}"]`).click();
    await solve(pupil, step);
  }
  await pupil.button("Play your first game").click();
  await pupil.tableLink();
  await pupil.awaitTurn();
});

test("the lesson keeps the score in sight, and calls the last round", async ({ visit }) => {
  const pupil = await visit("/learn#goal", { webgl: false });
  const score = pupil.region("Score");
  await expect(score.getByRole("listitem")).toHaveText([/You\s*26/, /North\s*28/, /West\s*22/]);
  await expectFitInEachTheme(pupil.page);
  await pupil.page.clock.install();
  await pupil.page.clock.pauseAt(Date.now() + 60_000);
  await pupil.move("b2.L2", "c2.L4");
  await expect(score).toContainText("Last round");
  await pupil.page.clock.resume();
  await expect(pupil.region("Task")).toContainText("You win");
});
