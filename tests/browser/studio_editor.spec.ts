import { expectAccessible, expectNoSidewaysScroll, setTheme } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { StudioPage } from "./studio_page.ts";

const COLOURS: Record<string, string> = {
  U: "white",
  R: "red",
  F: "green",
  D: "yellow",
  L: "orange",
  B: "blue",
};

/** A scrambled 3x3, in the order in which the editor asks for its faces. */
const SCRAMBLED = ["LLFFFRFDR", "LFUURLFBB", "RBLFBBUDB", "BRULLUDUD", "DRBFUDFUD", "RRUBDDRLL"];

const initials = (facelets: string) => facelets.replace(/./g, (face) => COLOURS[face]?.[0] ?? "");

test("a scrambled cube is entered by hand, and its solution is played", async ({ visit }) => {
  const visitor = await visit("/");
  await visitor.page.getByRole("main").getByRole("link", { name: "Rubik studio" }).click();
  const studio = new StudioPage(visitor);
  const { page } = studio;
  await studio.button("Enter a cube").click();
  await expect(visitor.region("How to hold the cube")).toContainText("green centre towards you");
  await expect(studio.button("Apply")).toBeDisabled();

  const [front = "", ...others] = SCRAMBLED;
  for (const [cell, face] of [...front].entries()) {
    await page.getByRole("radio", { name: COLOURS[face] }).check();
    await studio.stickers.nth(cell).click();
  }
  await expect(page.getByText("40 stickers to go")).toBeVisible();
  await studio.button("Next face").click();
  await expect(visitor.region("How to hold the cube")).toContainText("a quarter to the left");
  await page.keyboard.type(initials(others.join("")));
  await expect(page.getByRole("radio", { name: "9 of 9" })).toHaveCount(6);
  await studio.button("Apply").click();

  await expect(studio.state).toHaveText("Not solved");
  await studio.solve();
  expect(await studio.moves.count()).toBeLessThanOrEqual(21);
  await page.getByLabel("Turns a second").selectOption("16");
  await studio.button("Play the moves").click();
  await expect(studio.state).toHaveText("Solved");
});

test("a flipped edge is named and marked, and nothing changes until Apply", async ({ visit }) => {
  const studio = new StudioPage(await visit("/studio", { webgl: false }));
  const { page } = studio;
  await studio.button("Enter a cube").click();
  await page.keyboard.type(
    "gwggggggg rrrrrrrrr bbbbbbbbb ooooooooo wwwwwwwgw yyyyyyyyy".replaceAll(" ", ""),
  );
  await expect(studio.faults).toHaveText(/edge at top-front is flipped/);
  await expect(studio.button("Apply")).toBeDisabled();
  await studio.button("Front face").click();
  await expect(page.getByRole("gridcell", { name: "faulty" })).toHaveAccessibleName(
    "Row 1, column 2: white, faulty",
  );
  for (const theme of ["light", "neon", "dark"] as const) {
    await setTheme(page, theme);
    await expectAccessible(page);
  }
  await page.setViewportSize({ width: 360, height: 740 });
  await expectNoSidewaysScroll(page);

  await studio.button("Close").click();
  await expect(studio.state).toHaveText("Solved");
  await page.reload();
  await studio.button("Enter a cube").click();
  await expect(studio.faults).toHaveText(/flipped/);
});

test("a drag paints every sticker on its way, and is undone as one", async ({ visit }) => {
  const studio = new StudioPage(await visit("/studio#size=6", { webgl: false }));
  const { page } = studio;
  await studio.button("Enter a cube").click();
  await page.getByRole("radio", { name: "blue" }).check();
  await studio.stickers.nth(6).dragTo(studio.stickers.nth(11), { steps: 2 });
  await expect(page.getByRole("radio", { name: "blue" })).toHaveAccessibleName("blue, 6 of 36");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await expect(studio.stickers.nth(17)).toHaveAccessibleName("Row 3, column 6: blue");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await expect(page.getByText("216 stickers to go")).toBeVisible();
});
