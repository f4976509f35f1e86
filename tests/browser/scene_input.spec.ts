import { cellAt } from "../../web/src/boards/cube/geometry.ts";
import { COURSE } from "../../web/src/screens/learn/steps.ts";
import { PHONE } from "./cube_player.ts";
import { expect, test } from "./fixtures.ts";
import { middleOf } from "./hands.ts";
import { placeOfCell, placeOfFloor, placeOfSquare } from "./scene_pointer.ts";

const SMALL = { width: 920, height: 520 };

test("on the 3D board, the tap that promotes does not choose the piece", async ({ visit }) => {
  const both = await visit("/settings", { ...PHONE, webgl: true });
  const { page } = both;
  await page.getByLabel("Show the board in 3D").check();
  const position = "8/3P4/8/8/8/8/7k/K7 w - - 0 1";
  await page.goto(`/local?${new URLSearchParams({ rules: "chess", seats: "me,me", position })}`);
  for (const square of ["d7", "d8"]) {
    await page.locator("canvas").tap({ position: await placeOfSquare(page, square) });
  }
  await both.button(/^Queen$/).tap();
  await expect(both.moves).toHaveText(["d8=Q"]);
});

test("in the lesson's cube, the star is on its cell and a click on it moves there", async ({
  visit,
}) => {
  const pupil = await visit("/learn", { viewport: SMALL });
  const { page } = pupil;
  const star = page.locator(".cell-chips span", { hasText: "★" });
  const { id, tasks } = COURSE[0] ?? { tasks: [] };
  await expect(page).toHaveURL(new RegExp(`#${id}$`));
  for (const { ask, solution } of tasks) {
    await expect(pupil.region("Task")).toContainText(ask);
    const [from = "", to = ""] =
      solution.match(/.../g)?.map((at) => at.replace(/.$/, ".L$&")) ?? [];
    await pupil.clickInCube(from, 1);
    await expect(pupil.cell(from)).toHaveClass(/held/);
    const centre = await placeOfCell(
      page,
      Number(await pupil.cell(to).getAttribute("data-cell")),
      1,
    );
    const at = `translate(${Math.round(centre.x)}px, ${Math.round(centre.y)}px)`;
    await expect.poll(() => star.evaluate((chip) => chip.style.transform)).toBe(at);
    const { x = 0, y = 0, width = 0 } = (await star.boundingBox()) ?? {};
    await page.mouse.click(x + width / 2, y + 2);
  }
  await expect(pupil.link("Next")).toBeVisible();
});

test("in the editor's cube, a click on an empty square places the piece", async ({ visit }) => {
  const position = "a43=1K 1 1 1 - 0,0,0,0,0,0 - -";
  const maker = await visit(`/editor?${new URLSearchParams({ position })}`, { viewport: SMALL });
  const { page } = maker;
  const empty = cellAt([0, 5], [1, 3], [2, 4]);
  await page.locator("canvas").click({ position: await placeOfFloor(page, empty, 1) });
  await expect(maker.cell("f4.L5")).toHaveAccessibleName(/White queen/);
});

test("a click on a stack's label picks the stack", async ({ visit }) => {
  const position = "d44=2P2N 1 1 123456 - 0,0,0,0,0,0 - -";
  const query = new URLSearchParams({ rules: "asgard", seats: "me,me,me,me,me,me", position });
  const all = await visit(`/local?${query}`, { viewport: SMALL });
  await all.button("Got it").click();
  await placeOfCell(all.page, 0);
  const label = all.page.locator(".cell-chips .stack");
  await expect(async () => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await label.boundingBox()) ?? {};
    await all.page.mouse.move(x + width - 2, y + height / 2);
    await expect(all.region("Inspector")).toContainText("d4.L4", { timeout: 1000 });
  }).toPass({ timeout: 30_000 });
  await all.page.mouse.down();
  await all.page.mouse.up();
  await expect(all.cell("d4.L4")).toHaveClass(/picked/);
});

test("the cube that fills the window can restore, turn a layer and pass", async ({ visit }) => {
  const kings = "a11=1K,h21=2K,c13=3K,h78=4K,a57=5K,e83=6K";
  const position = `${kings} 1 1 123456 - 50,0,0,0,0,0 1Q 100000`;
  const query = new URLSearchParams({ rules: "rubik", seats: "me,me,me,me,me,me", position });
  const all = await visit(`/local?${query}`, { viewport: SMALL });
  const { page } = all;
  await all.button("Got it").click();
  await all.button("Fill the window").click();
  await all.button("Restore a queen").click();
  await expect(page.locator(".full-window-card")).toContainText("Your queen can go to 1 cell");
  await all.button("Turn a layer").click();
  const { x, y } = await middleOf(all.button(/^Turn rank/));
  await page.mouse.dblclick(x, y);
  await expect(all.moves).toHaveCount(1);
  await all.confirm("Pass");
  await expect(all.moves).toHaveText([/^Y/, "pass"]);
  await expect(page.locator(".full-window-card")).toBeVisible();
});
