import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectFitInEachTheme } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { fingersOn, middleOf, tabTo } from "./hands.ts";
import { StudioPage } from "./studio_page.ts";

const FLAT = { webgl: false };
const PHONE = { ...FLAT, hasTouch: true, viewport: { width: 360, height: 740 } };

const pad = (page: Page) => page.locator(".timer-pad");
const times = (page: Page) => page.locator(".timer-solves li strong");
const scramble = (page: Page) => page.locator(".timer-scramble p");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const expectPhase = (page: Page, phase: string) =>
  expect(pad(page)).toHaveAttribute("data-phase", phase);

/** From here on, time passes only when the test says so. */
async function freeze(page: Page): Promise<void> {
  await expectPhase(page, "idle");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
}

async function start(page: Page): Promise<void> {
  await page.keyboard.down("Space");
  await page.clock.fastForward(500);
  await expectPhase(page, "ready");
  await page.keyboard.up("Space");
  await expectPhase(page, "running");
}

async function solve(page: Page, ms: number): Promise<void> {
  await start(page);
  await page.clock.fastForward(ms);
  await page.keyboard.press("j");
  await page.clock.fastForward(1000);
  await expectPhase(page, "idle");
}

test("solves are averaged, penalised, deleted and downloaded", async ({ visit }) => {
  const { page } = await visit("/studio#timer", FLAT);
  const row = (name: string) => page.getByRole("row", { name }).getByRole("cell");
  await freeze(page);
  const first = await scramble(page).innerText();
  for (const ms of [12_005, 9005, 15_005, 11_005, 10_005]) await solve(page, ms);
  await expect(scramble(page)).not.toHaveText(first);
  await expect(row("Single")).toHaveText(["10.00", "9.00"]);
  await expect(row("ao5")).toHaveText(["11.00", "11.00"]);

  await button(page, "DNF for solve 2").click();
  await solve(page, 20_005);
  await expect(row("ao5")).toHaveText(["15.33", "12.67"]);
  await tabTo(button(page, "+2 for solve 6"));
  await page.keyboard.press("Space");
  await button(page, "Delete solve 3").click();
  await page.clock.fastForward(1000);
  await page.keyboard.down("Space");
  await expectPhase(page, "idle");
  await page.keyboard.up("Space");
  await button(page, "Delete solve 4").click();
  await page.clock.resume();
  await button(page, "Delete").click();
  await page.reload();
  await expect(times(page)).toHaveText(["22.00+", "10.00", "15.00", "DNF", "12.00"]);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "CSV").click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain(
    `,3x3,real,12.00,,12.00,${first}\r\n`,
  );
  await expectFitInEachTheme(page);
  await page.getByLabel("Size").selectOption("4");
  await expect(times(page)).toHaveCount(0);
});

test("a running time outlasts a reload and Back, and so does the studio's work", async ({
  visit,
}) => {
  const studio = new StudioPage(await visit("/studio#size=3&moves=R+U", FLAT));
  const { page } = studio;
  await page.getByRole("link", { name: "Timer" }).click();
  await expect(pad(page)).toBeFocused();
  const other = await page.context().newPage();
  await other.goto("/studio#timer");
  await expectPhase(other, "idle");
  await page.bringToFront();
  await page.keyboard.down("Space");
  await expectPhase(page, "ready");
  await page.keyboard.up("Space");
  await expect(page.locator(".timer-readout")).toHaveText(/^[1-9]/);
  await page.keyboard.press("Control");
  await page.reload();
  await expectPhase(page, "running");
  await page.goBack();
  await expect(studio.moves).toHaveText(["R", "U"]);
  await page.goForward();
  await expectPhase(page, "running");

  await page.keyboard.down("Space");
  await expectPhase(page, "idle");
  await page.keyboard.down("Space");
  await expectPhase(page, "idle");
  await page.keyboard.up("Space");
  for (const tab of [page, other]) await expect(times(tab)).toHaveText([/^[1-9]/]);
});

test("on a phone a long inspection costs two seconds, and a stop presses nothing", async ({
  visit,
}) => {
  const { page } = await visit("/studio", PHONE);
  await page.getByRole("link", { name: "Timer" }).tap({ trial: true });
  await page.getByRole("link", { name: "Timer" }).tap();
  await page.getByLabel("15 s inspection").tap();
  const [middle, link] = [
    await middleOf(pad(page)),
    await middleOf(page.locator(".studio-head a")),
  ];
  const fingers = await fingersOn(page);
  await freeze(page);
  await page.touchscreen.tap(middle.x, middle.y);
  await page.clock.fastForward(15_000);
  await expect(page.locator(".timer-readout")).toHaveText("+2");
  await fingers("touchStart", middle);
  await expectPhase(page, "holding");
  await page.clock.fastForward(500);
  await fingers("touchEnd");
  await expectPhase(page, "running");
  await page.clock.fastForward(8005);
  await page.touchscreen.tap(link.x, link.y);
  await page.touchscreen.tap(link.x, link.y);
  await page.clock.fastForward(1000);
  await expectPhase(page, "idle");

  await page.keyboard.press("Space");
  await start(page);
  await page.clock.fastForward(3000);
  await page.keyboard.press("Escape");
  await expectPhase(page, "idle");
  await expect(times(page)).toHaveText(["10.00+"]);
});

test("the cube on the screen is timed until it is solved", async ({ visit }) => {
  const { page } = await visit("/studio#timer");
  await page.getByLabel("On screen").check();
  await expect(page.locator("canvas")).toBeVisible();
  await button(page, "Unfold the cube").click();
  for (const [face = "", amount] of (await scramble(page).innerText()).split(" ").reverse()) {
    await page.keyboard.press(amount ? face : `Shift+${face}`);
    if (amount === "2") await page.keyboard.press(face);
  }
  await expect(times(page)).toHaveCount(1);
  await expect(page.getByRole("status", { name: "State" })).toHaveText("Not solved");
  await expectFitInEachTheme(page);
  await page.getByLabel("Real cube").check();
  await expect(times(page)).toHaveCount(0);
});
