import { expectAccessible, expectNoSidewaysScroll } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const PHONE = { viewport: { width: 390, height: 800 }, webgl: false };

/** Each character of `bytes` is one byte. */
async function importFile(analyst: Visitor, bytes: string): Promise<void> {
  await analyst.button(/^Import$/).click();
  const file = { name: "old.pgn", mimeType: "text/plain", buffer: Buffer.from(bytes, "latin1") };
  await analyst.page.getByRole("dialog").locator("[type=file]").setInputFiles(file);
}

test("a file's code page is detected and named, and can be overruled", async ({ visit }) => {
  const analyst = await visit("/analysis", PHONE);
  const { page } = analyst;
  await page.getByLabel("Run the engine").uncheck();
  const players = page.locator(".players");

  await importFile(analyst, '[White "\xCA\xE0\xF0\xEF\xEE\xE2"]\r\n\r\n1. e4 *');
  await expect(players).toContainText("Карпов");
  await expect(page.getByText("Read as Cyrillic")).toBeVisible();

  await importFile(analyst, '[White "Dvo\xF8\xE1k"]\r\n\r\n1. d4 *');
  await page.getByText("Read as Western European").click();
  await page.getByLabel("Encoding").selectOption("Central European");
  await analyst.button("Import again").click();
  await expect(players).toContainText("Dvořák");
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await importFile(analyst, '[White "Tal"]\r\n\r\n1. c4 *');
  await expect(players).toContainText("Tal");
  await expect(page.getByText("Read as")).toBeHidden();
});

test("a file with no game is refused, and leaves the board as it was", async ({ visit }) => {
  const analyst = await visit("/analysis?moves=d4", PHONE);
  await analyst.page.getByLabel("Run the engine").uncheck();
  for (const bytes of ["", "{only a comment}", "\0".repeat(4096)]) {
    await importFile(analyst, bytes);
    const cause = bytes ? "neither a FEN nor a game" : "nothing to open";
    await expect(analyst.page.getByRole("dialog").getByRole("alert")).toContainText(cause);
    await analyst.page.keyboard.press("Escape");
  }
  await expect(analyst.moves).toHaveText(["d4"]);
});
