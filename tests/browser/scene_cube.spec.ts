import type { Page } from "@playwright/test";
import { GRID_NAMES } from "../../web/src/boards/cube/scene/look.ts";
import { expectAccessible } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { clickCell, placeOfCell } from "./scene_pointer.ts";
import { Probe } from "./scene_probe.ts";

const SMALL = { width: 920, height: 520 };
const PHONE = { width: 360, height: 740 };
const MAX_DRAW_CALLS = 60;
/** Over ten games: room for compiled code and the list of games, but not for one more scene. */
const MAX_GROWTH_BYTES = 1_000_000;
/** White's pawn on f6.L1, and two cells ahead of it. */
const [PAWN, AHEAD] = [45, 45 + 2 * 64];

/** Where the first ruler's first label is, which moves whenever the camera does. */
function cameraPrint(page: Page): Promise<string | null> {
  return page.locator(".axis-labels span").first().getAttribute("style");
}

/** A phone starts with a flat board. */
async function show3d(page: Page): Promise<void> {
  await page.getByLabel("3D", { exact: true }).check();
  await expect(page.locator(".axis-labels span")).toHaveCount(24);
}

test("a move is played in the cube, in few calls and with no idle frames", async ({ visit }) => {
  const white = await visit("/new?rules=classic", {
    viewport: SMALL,
    reducedMotion: "no-preference",
  });
  const { page } = white;
  const probe = await Probe.on(page);
  await white.submitTable();
  await white.awaitTurn();

  await page.locator("canvas").hover({ position: await placeOfCell(page, PAWN, 1) });
  await expect(page.locator(".axis-labels .current")).toHaveText(["f", "6", "L1"]);
  await clickCell(page, PAWN, 1);
  await expect(white.cell("f6.L1")).toHaveClass(/held/);
  await clickCell(page, AHEAD, 1);
  await expect(white.moves.first()).toContainText("f6.L1-f6.L3");
  await expect(white.moves).toHaveCount(6);
  await white.awaitTurn();

  await probe.settled();
  expect(await probe.framesOver(90)).toBe(0);
  const { mostCalls } = await probe.read();
  expect(mostCalls).toBeGreaterThan(6);
  expect(mostCalls).toBeLessThan(MAX_DRAW_CALLS);
});

test("a low window keeps the cube and every control beside the longest goal card", async ({
  visit,
}) => {
  const white = await visit("/local?rules=rubik&seats=me,me,me,me,me,me", { viewport: SMALL });
  const { page } = white;
  await expect(white.region("How to win")).toBeVisible();
  const box = async (selector: string) => {
    const { y = 0, height = 0 } = (await page.locator(selector).boundingBox()) ?? {};
    return { height, bottom: y + height };
  };
  for (const viewport of [SMALL, { width: 1180, height: 620 }, { width: 1366, height: 650 }]) {
    await page.setViewportSize(viewport);
    await expect.poll(async () => (await box(".stage")).height).toBeGreaterThanOrEqual(120);
    expect((await box(".action-bar")).bottom).toBeLessThanOrEqual((await box(".cube-play")).bottom);
    await page.getByLabel("Show rank 1").check();
    await expect(white.button("Legend and keys")).toBeInViewport({ ratio: 1 });
  }
});

test("the camera, slices, grids and full window obey pointer and keys", async ({ visit }) => {
  const white = await visit("/new?rules=rubik", { viewport: SMALL });
  const { page } = white;
  const canvas = page.locator("canvas");
  const probe = await Probe.on(page);
  await white.submitTable();
  await white.button("Got it").click();
  const pawn = await placeOfCell(page, PAWN, 1);
  const home = await cameraPrint(page);
  const movesCamera = async (action: () => Promise<unknown>) => {
    const before = await cameraPrint(page);
    await action();
    await expect.poll(() => cameraPrint(page)).not.toBe(before);
  };

  await canvas.hover({ position: pawn });
  await page.mouse.down();
  await movesCamera(() => canvas.hover({ position: { x: pawn.x + 30, y: pawn.y } }));
  await page.mouse.up();
  await expect(page.locator(".cell.held")).toHaveCount(0);
  await movesCamera(() => page.mouse.wheel(0, -200));
  for (const key of ["ArrowLeft", "Shift+ArrowUp", "r", "+"]) {
    await movesCamera(() => canvas.press(key));
  }
  await white.button("Reset the camera").click();
  await expect.poll(() => cameraPrint(page)).toBe(home);

  await page.getByLabel("Slice across X").check();
  await page.getByLabel("Show file f").check();
  await white.button("3D view options").click();
  for (const [, label] of GRID_NAMES.toReversed()) {
    await probe.redrawnBy(() => page.getByLabel("Cube grid").selectOption({ label }));
  }
  await expectAccessible(page);
  await white.button("3D view options").click();
  expect((await probe.read()).mostCalls).toBeLessThan(MAX_DRAW_CALLS);

  await white.button("Only the chosen slice").click();
  await expect(page.locator(".axis-labels span")).toHaveCount(16);
  await canvas.press("w");
  await expect.poll(() => canvas.boundingBox()).toEqual({ x: 0, y: 0, ...SMALL });
  await expect(page.locator(":popover-open")).toContainText(/Your turn \d+:\d\d/);
  await canvas.press("Escape");
  await expect(white.button("Fill the window")).toBeVisible();
});

test("on a phone a tap near a piece picks it, also after a lost context", async ({ visit }) => {
  const white = await visit("/new?rules=classic", { viewport: PHONE, hasTouch: true });
  const { page } = white;
  const probe = await Probe.on(page);
  await white.submitTable();
  await white.button("Got it").tap();
  await show3d(page);
  const [pawn, ahead] = [await placeOfCell(page, PAWN, 1), await placeOfCell(page, AHEAD, 1)];
  const canvas = page.locator("canvas");
  const loser = await canvas.evaluateHandle((element: HTMLCanvasElement) =>
    element.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  const restart = white.button("Restart the 3D view");

  await loser.evaluate((extension) => extension?.loseContext());
  await expect(restart).toBeVisible();
  await probe.redrawnBy(() => loser.evaluate((extension) => extension?.restoreContext()));
  await expect(restart).toBeHidden();
  await loser.evaluate((extension) => extension?.loseContext());
  await probe.redrawnBy(() => restart.tap());

  await canvas.tap({ position: { x: pawn.x + 10, y: pawn.y } });
  await canvas.tap({ position: { x: ahead.x + 12, y: ahead.y - 8 } });
  await expect(white.moves.first()).toContainText("f6.L1-f6.L3");
});

test("twenty games leave no scene behind", async ({ visit }) => {
  test.slow();
  const player = await visit("/local", { viewport: PHONE });
  const { page } = player;
  const probe = await Probe.on(page);
  const devtools = await page.context().newCDPSession(page);
  const heaps: number[] = [];

  for (let game = 1; game <= 20; game++) {
    await player.follow("/local?rules=training&seats=me");
    if (game === 1) await player.button("Got it").click();
    await show3d(page);
    await player.follow("/local");
    await expect(page.locator("canvas")).toHaveCount(0);
    if (game % 10 !== 0) continue;
    await page.requestGC();
    const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    heaps.push(usedSize + backingStorageSize);
  }

  const { contextsMade, contextsKept } = await probe.read();
  expect(contextsMade).toBe(20);
  expect(contextsKept).toBeLessThanOrEqual(1);
  const [halfway = 0, last = 0] = heaps;
  expect(last - halfway).toBeLessThan(MAX_GROWTH_BYTES);
});
