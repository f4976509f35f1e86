import { readFile } from "node:fs/promises";
import { expectAccessible, expectNoSidewaysScroll, setTheme } from "./axe.ts";
import { expect, test } from "./fixtures.ts";

const PHONE = { viewport: { width: 360, height: 740 }, webgl: false };

test("a hot-seat game of chess survives a reload, and is undone, ended, replayed and saved", async ({
  visit,
}) => {
  const both = await visit("/local");
  const { page } = both;
  await both.choose("Who plays", "Hot seat");
  await expectAccessible(page);
  await both.button("Start the game").click();
  await both.move("f2", "f3");
  await both.move("e7", "e6");
  await both.button("Undo").click();
  await both.move("e7", "e5");
  await expect(both.heard.last()).toHaveText("White to move.");
  await expect(page).toHaveTitle("White to move · Sixfold");

  await page.reload();
  await expect(both.moves).toHaveText(["f3", "e5"]);
  await both.move("g2", "g4");
  await both.move("d8", "h4");
  await expect(both.heard.last()).toHaveText("Black wins. White was checkmated.");
  await expect(both.result).toBeFocused();
  await expectAccessible(page);

  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(/#3$/);
  await page.reload();
  await expect(both.cell("d8")).toHaveAccessibleName(/queen/);
  await both.button("Replay the moves").click();
  await expect(both.result).toContainText("Black wins");

  const download = page.waitForEvent("download");
  await both.button("PGN").click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("2. g4 Qh4# 0-1");
  await both.button("Rematch").click();
  await expect(both.status).toHaveText("White to move");
  await page.goto("/local");
  await expect(both.region("Your games").getByRole("link")).toHaveText(["Continue", "Replay"]);
});

test("a cube game against the AI ends with a points graph, and opens again from its file", async ({
  visit,
}) => {
  const position = "d31=1K,d44=1Q,d47=4R,a88=4K 1 1 14 - 0,0,0,0,0,0 - -";
  const query = new URLSearchParams({ rules: "classic", position, seats: "me,ai1" });
  const player = await visit(`/local?${query}`, { webgl: false });
  const { page } = player;
  await player.click("d4.L4", "d4.L7");
  await expect(player.moves).toHaveCount(2);
  await expect(player.heard).toContainText([/takes Black's rook/, /^Black: king/, "Your turn."]);
  await expect(player.button("End the game")).toHaveCount(0);
  await player.confirm("Resign");
  await expect(player.result).toContainText("Black winsWhite resigned");
  expect(await page.evaluate(() => document.activeElement?.tagName)).not.toBe("BODY");

  const graph = page.getByRole("slider", { name: "Points through the game" });
  await expect(graph).toHaveAttribute("aria-valuetext", /White 4, Black 0/);
  await graph.click({ position: { x: 2, y: 20 } });
  await expect(player.cell("d4.L7")).toHaveAccessibleName(/Black rook/);

  const download = page.waitForEvent("download");
  await player.button("JSON").click();
  const buffer = await readFile(await (await download).path());
  await page.goBack();
  await expect(page).not.toHaveURL(/local/);
  await page.goto("/local");
  const chooser = page.locator("input[type=file]");
  const file = { name: "game.json", mimeType: "application/json" };
  await chooser.setInputFiles({ ...file, buffer: buffer.subarray(0, 40) });
  await expect(page.getByRole("alert")).toContainText("Cannot open game.json");
  await chooser.setInputFiles({ ...file, buffer });
  await expect(player.moves).toHaveCount(3);
});

test("the switch that turns the boards to the mover can be read while it is on", async ({
  visit,
}) => {
  const both = await visit("/local?rules=hodge&seats=me,me", { webgl: false });
  const flip = both.button("Auto-flip");
  await expect(flip).toHaveAttribute("aria-pressed", "true");
  expect(await flip.evaluate((button) => button.scrollWidth - button.clientWidth)).toBe(0);
  for (const theme of ["light", "dark", "neon"] as const) {
    await setTheme(both.page, theme);
    await expectAccessible(both.page, "color-contrast");
  }
});

test("a bad position is kept for mending, and an unknown game is explained", async ({ visit }) => {
  const player = await visit("/local?position=8/8/8/8/8/8/8/4K3+w+-+-+0+1&seats=me,me", PHONE);
  await expect(player.page.getByRole("alert")).toContainText("king");
  await expect(player.page.getByLabel("FEN")).toHaveValue("8/8/8/8/8/8/8/4K3 w - - 0 1");
  await expectNoSidewaysScroll(player.page);
  await player.page.goto("/local?game=0badf00d");
  await expect(player.status).toHaveText("No such game here");
});

test("a damaged game is listed, and can be downloaded, deleted and restored", async ({ visit }) => {
  const player = await visit("/local", PHONE);
  const { page } = player;
  const cut = '{"version":1,"id":"0badf00d","steps":["e2e4","e7';
  await page.evaluate((text) => localStorage.setItem("sixfold.local-game.0badf00d", text), cut);
  await page.reload();
  await expect(player.region("Your games")).toContainText("damaged");
  await expectNoSidewaysScroll(page);
  await player.button(/^Delete/).click();
  await player.button(/^Restore/).click();
  await page.reload();
  const download = page.waitForEvent("download");
  await player.button("Download").click();
  expect(await readFile(await (await download).path(), "utf8")).toBe(cut);
});
