import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { tapRepeatedly } from "./hands.ts";
import { StudioPage } from "./studio_page.ts";

const FLAT = { webgl: false };
const PHONE = { ...FLAT, hasTouch: true, viewport: { width: 390, height: 664 } };
/** A 3x3 after R, in the order in which the editor asks for its stickers. */
const TYPED = "ggyggyggy rrrrrrrrr wbbwbbwbb ooooooooo wwgwwgwwg yybyybyyb".replaceAll(" ", "");

/** How far down the screen each of the controls that are always there lies. */
function heights(page: Page): Promise<number[]> {
  return page
    .locator(":is(.studio-head, .transport, .turn-pad, .halves, .studio-undo) > button")
    .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().top));
}

async function tapInPlace(studio: StudioPage, name: string): Promise<void> {
  const button = studio.button(name).and(studio.page.locator(".button"));
  await button.tap({ trial: true });
  const before = await heights(studio.page);
  await button.tap();
  await studio.page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  expect(await heights(studio.page), name).toEqual(before);
}

test("an entered cube outlasts a scramble and a reload", async ({ visit }) => {
  const studio = new StudioPage(await visit("/studio", FLAT));
  const { page } = studio;
  await studio.button("Enter a cube").click();
  await page.keyboard.type(`${TYPED.slice(0, -1)}r`);
  await page.keyboard.press("Backspace");
  await page.keyboard.type("b");
  await studio.button("Apply").click();
  const entered = await studio.hash();
  await studio.button("Scramble").click();
  await page.reload();
  await studio.button("Undo").click();
  expect(await studio.hash()).toBe(entered);

  await studio.solve();
  await studio.button("F").click();
  await page.keyboard.press("Control+z");
  await expect(page.getByText("Verified")).toBeVisible();
  await expect(studio.moves).toHaveText(["R'"]);
});

test("a reload keeps a typed formula, and the editor at its sticker", async ({ visit }) => {
  const studio = new StudioPage(await visit("/studio", FLAT));
  const { page } = studio;
  await studio.formula.fill("F (U R");
  await studio.button("Enter a cube").click();
  await page.getByLabel("Size").selectOption("4");
  await page.keyboard.type("rg");
  await page.reload();
  await expect(page.getByText("94 stickers to go")).toBeVisible();
  await page.keyboard.type("b");
  await expect(studio.stickers.nth(2)).toHaveAccessibleName("Row 1, column 3: blue");
  await studio.button("Close").click();
  await expect(studio.formula).toHaveValue("F (U R");
  await studio.button("Enter a cube").click();
  await expect(page.getByText("93 stickers to go")).toBeVisible();
});

test("on a phone no press moves a control, and the cube stays in sight", async ({ visit }) => {
  const studio = new StudioPage(await visit("/studio#size=5", PHONE));
  await studio.formula.fill("r U");
  const presses = ["R", "U'", "Scramble", "Reverse the history", "Step on", "Undo", "Redo", "F"];
  for (const name of [...presses, "Random", "Apply", "Play"]) {
    await tapInPlace(studio, name);
    await expect(studio.state).toBeInViewport();
  }
  await studio.formula.fill("R Q");
  await tapInPlace(studio, "Apply");
  await tapInPlace(studio, "Reset");

  await studio.button("Enter a cube").tap();
  for (let face = 1; face < 6; face++) {
    await tapInPlace(studio, "Fill the face's blanks");
    await tapInPlace(studio, "Next face");
  }
});

test("a double tap on Play plays the formula once", async ({ visit }) => {
  const studio = new StudioPage(await visit("/studio", PHONE));
  await studio.formula.fill("R U");
  await tapRepeatedly(studio.button("Play"), 150);
  await expect(studio.position).toHaveValue("2");
  expect(await studio.shared("History")).toBe("R U");
});

test("on a phone the dialogs fit, however long the history", async ({ visit }) => {
  const studio = new StudioPage(await visit("/studio#size=5&moves=(Rw+U)200", PHONE));
  await studio.button("Reverse the history").tap();
  await studio.button("Step on").tap();
  for (const name of ["Share", "Save", "Keys and gestures"]) {
    await studio.button(name).tap();
    const dialog = studio.page.getByRole("dialog");
    await expect(dialog, name).toBeInViewport({ ratio: 0.99 });
    expect(await dialog.evaluate((box) => box.scrollWidth - box.clientWidth), name).toBe(0);
    await studio.button("Close").tap();
  }
});
