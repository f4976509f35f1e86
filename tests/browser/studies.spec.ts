import { readFile } from "node:fs/promises";
import { RELEASED_STORAGE } from "../web/released_storage.ts";
import { expectAccessible, expectNoSidewaysScroll } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { dragWith, tapRepeatedly, typeMove } from "./hands.ts";
import { Visitor } from "./visitor.ts";

const PHONE = { viewport: { width: 390, height: 660 }, hasTouch: true };

const game = (white: string, moves: string) => `[White "${white}"]\n\n${moves}\n\n`;
const THREE = game("Ann", "1. e4 1-0") + game("Bob", "1. d4 0-1") + game("Cy", "1. c4 *");

/** The engine would search on after every move, and prove nothing by it. */
async function stopEngine({ page }: Visitor): Promise<void> {
  await page.getByLabel("Run the engine").uncheck();
}

async function importFile(analyst: Visitor, name: string, text: string): Promise<void> {
  await analyst.button(/^Import$/).click();
  const chooser = analyst.page.waitForEvent("filechooser");
  await analyst.button("Choose a file").click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Types a comment on the shown move, and leaves by Escape. */
async function comment(analyst: Visitor, text: string): Promise<void> {
  await analyst.button(/^Comment$/).click();
  await analyst.page.keyboard.type(text);
  await analyst.page.keyboard.press("Escape");
}

async function downloaded(analyst: Visitor, button: string | RegExp): Promise<string> {
  const download = analyst.page.waitForEvent("download");
  await analyst.button(button).click();
  return readFile(await (await download).path(), "utf8");
}

async function expectStudies(analyst: Visitor, studies: RegExp[]): Promise<void> {
  await analyst.button(/^Studies/).click();
  await expect(analyst.page.locator(".game-list .entry")).toHaveText(studies);
  await analyst.page.keyboard.press("Escape");
}

async function secondTab({ page }: Visitor): Promise<Visitor> {
  const tab = await page.context().newPage();
  await tab.goto("/analysis");
  return new Visitor(tab);
}

test("a study of many games keeps every edit, and is named, exported whole and deleted", async ({
  visit,
}) => {
  const analyst = await visit("/analysis");
  const { page, moves } = analyst;
  await stopEngine(analyst);
  await typeMove(analyst, "f4");
  await importFile(analyst, "Club night.pgn", THREE);
  await expect(page.getByRole("dialog")).toContainText("Choose from 3");
  await expectAccessible(page);
  await analyst.button(/^Bob/).click();
  await moves.first().click();
  await comment(analyst, "solid");
  await analyst.button("Next game").click();
  await expect(moves).toHaveText(["c4"]);
  await analyst.button("Details").click();
  await page.getByLabel("Black", { exact: true }).fill("Di");
  await analyst.choose("Result of the game", "½–½");
  await expectAccessible(page);
  await page.reload();
  await expect(page.locator(".players")).toHaveText("Cy – Di");

  await analyst.button("New game").click();
  await typeMove(analyst, "g3");
  await analyst.button("Game 4 of 4").click();
  await page.locator(".game-list li", { hasText: "Ann" }).getByText("Remove").click();
  await page
    .getByRole("dialog", { name: /^Remove Ann/ })
    .getByRole("button", { name: "Remove" })
    .click();
  await expect(page.locator(".game-list > li")).toHaveCount(3);
  await page.reload();
  await analyst.button("Share").click();
  const pgn = await downloaded(analyst, "Download the study");
  expect(pgn.match(/^1\..*/gm)).toEqual(["1. d4 {solid} 0-1", "1. c4 1/2-1/2", "1. g3 *"]);
  await page.keyboard.press("Escape");

  await analyst.button("Studies: Club night").click();
  await page.getByLabel("Name of this study").fill("Tuesday");
  await analyst.button("New study").click();
  await analyst.button("New study").click();
  await page.keyboard.type("Endings");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await page.reload();
  await expectStudies(analyst, [/^Endings0/, /^Tuesday3/, /^My study1/]);
  await analyst.button("Studies: Endings").click();
  await analyst.button(/^My study/).click();
  await expect(moves).toHaveText(["f4"]);
  await analyst.button("Studies: My study").click();
  await page.locator(".game-list li", { hasText: "My study" }).getByText("Delete").click();
  await page
    .getByRole("dialog", { name: /^Delete My/ })
    .getByRole("button", { name: "Delete" })
    .click();
  await expect(page.locator(".game-list > li")).toHaveCount(2);
  await page.reload();
  await expectStudies(analyst, [/^Endings0/, /^Tuesday3/]);
});

test("a double tap on Delete deletes one move, and a reload keeps a set-up", async ({ visit }) => {
  const analyst = await visit("/analysis?moves=e4+e5+Nf3", PHONE);
  const { page } = analyst;
  await stopEngine(analyst);
  await tapRepeatedly(analyst.button("Delete from here"), 100);
  await expect(analyst.moves).toHaveText(["e4", "e5"]);

  await analyst.button("Set up").tap();
  await analyst.button("Clear").tap();
  await analyst.cell("a4").press("q");
  await page.reload();
  await expect(page.getByLabel("FEN")).toHaveValue(/^8\/8\/8\/8\/q7\/8\/8\/8 /);
  // Chromium does this if the address changes while a reload is under way.
  await page.evaluate(() => addEventListener("beforeunload", () => history.replaceState(null, "")));
  await page.reload();
  await expect(page.getByLabel("FEN")).toHaveValue(/^8\/8\/8\/8\/q7\/8\/8\/8 /);
  await analyst.button("Cancel").tap();
  await page.reload();
  await expect(analyst.moves).toHaveText(["e4", "e5"]);
});

test("every file of a drop is imported", async ({ visit }) => {
  const analyst = await visit("/analysis");
  await stopEngine(analyst);
  await analyst.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    for (const text of ["1. e4 *", "1. d4 *"]) dataTransfer.items.add(new File([text], "a.pgn"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(analyst.button("Game 2 of 2")).toBeVisible();
  await expect(analyst.moves).toHaveText(["d4"]);
});

test("an edit outlasts a reload that comes before the database has it", async ({ visit }) => {
  const analyst = await visit("/analysis?moves=e4");
  await stopEngine(analyst);
  // A transaction that never ends holds up all that come after it.
  await analyst.page.evaluate(async () => {
    const request = indexedDB.open("sixfold.studies");
    await new Promise((opened) => request.addEventListener("success", opened));
    const games = request.result.transaction("games", "readwrite").objectStore("games");
    const hold = () => games.count().addEventListener("success", hold);
    hold();
  });
  await typeMove(analyst, "c5");
  await analyst.button(/^Comment$/).click();
  await analyst.page.keyboard.type("sharp");
  await analyst.page.reload();
  await expect(analyst.region("Moves")).toContainText("c5sharp");
  await expect(analyst.moves.last()).toHaveAttribute("aria-current", "true");
  await expectStudies(analyst, [/^Opened games1/]);
});

test("a study that does not fit says so, can be downloaded, and is saved once there is room", async ({
  visit,
  server,
}) => {
  const analyst = await visit("/");
  const { page } = analyst;
  const devtools = await page.context().newCDPSession(page);
  const origin = new URL(server.url).origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 200_000 });
  await analyst.follow("/analysis");
  await stopEngine(analyst);
  // Random, since the browser compresses what it stores.
  const remark = () => Array.from({ length: 200 }, () => crypto.randomUUID()).join(" ");
  const text = Array.from({ length: 150 }, () => game("Ann", `1. e4 {${remark()}} *`)).join("");
  await importFile(analyst, "Big.pgn", text);
  await analyst.button("Later").click();
  await analyst.button(/^Ann/).last().click();
  await expect(analyst.button("Game 150 of 150")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText(
    "“Big” is not saved: the browser's storage is full",
  );
  expect((await downloaded(analyst, "Download it")).match(/^\[White/gm)).toHaveLength(150);

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await analyst.button("Try again").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(analyst.button("Game 150 of 150")).toBeVisible();
});

test("two tabs see each other's edits, and keep both versions of a clash", async ({ visit }) => {
  const first = await visit("/analysis");
  await stopEngine(first);
  await typeMove(first, "e4");
  const second = await secondTab(first);
  await expect(second.moves).toHaveText(["e4"]);
  await typeMove(second, "e5");
  await expect(first.moves).toHaveText(["e4", "e5"]);

  // As if the first tab were frozen in the background.
  await second.page.evaluate("BroadcastChannel.prototype.postMessage = () => {}");
  await typeMove(second, "Nf3");
  await second.page.waitForFunction(
    () => !Object.keys(localStorage).join().includes("study-change"),
  );
  await typeMove(first, "c5");
  await expect(first.page.getByRole("alert")).toContainText("Another tab");
  await expect(first.moves).toHaveText(["e4", "e5", "1… c5"]);
  await first.button("Next game").click();
  await expect(first.moves).toHaveText(["e4", "e5", "Nf3"]);
  await expect(second.button("Game 1 of 2")).toBeVisible();
});

test("a table's game opens beside the study, once, with names, result and clocks", async ({
  visit,
}) => {
  const white = await visit("/analysis");
  const { page, moves } = white;
  await stopEngine(white);
  await typeMove(white, "d4");
  await comment(white, "mine");
  await expect(page).toHaveURL(/d2d4/);

  await white.follow("/new?rules=chess");
  await white.submitTable({ seats: { Black: "Open" } });
  const black = await visit(await white.tableLink());
  await black.button("Take a seat").click();
  await white.click("e2", "e4");
  await black.click("e7", "e5");
  await white.click("g1", "f3");
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(/#2$/);
  await page.keyboard.press("End");
  await black.confirm("Resign");
  await white.link("Try variations").click();
  await expect(moves).toHaveText(["e4", "e5", "Nf3"]);
  const names = await Promise.all([white, black].map(({ name }) => name.innerText()));
  await expect(page.locator(".players")).toHaveText(names.join(" – "));
  await expect(page.locator(".clocks")).toHaveText(/^White \d+:\d\d · Black \d+:\d\d$/);
  await expect(page.locator(".tree-end")).toHaveText("1–0");
  await typeMove(white, "Nc6");
  await page.reload();
  await expect(moves).toHaveCount(4);
  await page.goBack();
  await white.link("Try variations").click();
  await expect(moves).toHaveCount(4);

  await white.follow("/analysis?moves=c4");
  await expect(moves).toHaveText(["c4"]);
  await page.goBack();
  await expect(moves).toHaveCount(4);
  await page.evaluate(() => history.go(-3));
  await expect(white.region("Moves")).toContainText("d4mine");
  await expectStudies(white, [/^Opened games2/, /^My study1/]);
});

test("the first release's study is moved once, with its edits kept", async ({ visit, server }) => {
  const origins = [{ origin: server.url, localStorage: RELEASED_STORAGE }];
  const storageState = { cookies: [], origins };
  const analyst = await visit("/analysis?moves=e2e4+c7c5", { storageState });
  await stopEngine(analyst);
  await expect(analyst.region("Moves")).toContainText("My old study");
  await typeMove(analyst, "Nf3");
  await analyst.page.reload();
  await expect(analyst.moves).toHaveText(["e4", "c5", "Nf3"]);
  await expectStudies(analyst, [/^My study1/]);
  expect(await analyst.page.evaluate("localStorage['sixfold.analysis.1']")).toBeUndefined();
});

test("a null move, every glyph and every comment show on the board, and keys keep stepping", async ({
  visit,
}) => {
  const analyst = await visit("/analysis");
  const { page, moves } = analyst;
  await stopEngine(analyst);
  const text = "{Intro} 1. e4 $36 $201 e5 2. Bc4 Nc6 3. Qh5 g6 ({If} 3... -- {a pass} 4. Qxf7#) *";
  await importFile(analyst, "one.pgn", text);
  await expect(moves.first()).toHaveText("e4 ↑ $201");
  await analyst.button("Qxf7#").click();
  await expect(analyst.cell("f7")).toHaveAccessibleName(/queen/);
  await page.keyboard.press("ArrowLeft");
  await analyst.button(/^Comment$/).click();
  await expect(page.getByLabel("After the move")).toHaveValue("a pass");
  await page.getByLabel("Before the move").fill("The threat:");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(analyst.region("Moves")).toContainText("The threat: 3… --a pass");

  await dragWith("right", analyst.cell("h5"), analyst.cell("f7"));
  await analyst.cell("a4").click();
  await page.reload();
  await analyst.button("Share").click();
  await expect(page.getByLabel("PGN of this game")).toHaveValue(/--\s{\[%cal\sGh5f7\]\sa\spass}/);
  await page.keyboard.press("Escape");

  const shown = page.locator(".tree [aria-current=true]");
  await analyst.move("g1", "f3");
  await page.keyboard.press("ArrowUp");
  await expect(shown).toContainText("Qxf7#");
  await page.keyboard.press("ArrowLeft");
  await expect(shown).toContainText("--");
  await page.keyboard.press("Home");
  await expect(shown).toHaveCount(0);
  await analyst.button(/^Comment$/).click();
  await expect(page.getByLabel("Before the game")).toHaveValue("Intro");
});

test("on a phone the step buttons and the graph lie under the board, and Share fits", async ({
  visit,
}) => {
  const analyst = await visit("/analysis?moves=f3+e5+g4+Qh4", PHONE);
  const { page } = analyst;
  await stopEngine(analyst);
  await analyst.button("Review").tap();
  for (const part of [".chess-board", ".replay-buttons", "[aria-label='Evaluation graph']"]) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
  }
  await expectNoSidewaysScroll(page);

  await analyst.button("Share").tap();
  for (const size of [PHONE.viewport, { width: 320, height: 568 }, { width: 660, height: 390 }]) {
    await page.setViewportSize(size);
    const dialog = page.getByRole("dialog");
    await expect(dialog).toBeInViewport({ ratio: 1 });
    expect(await dialog.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    await expect(analyst.button("Download PGN")).toBeInViewport({ ratio: 0.99 });
  }
});
