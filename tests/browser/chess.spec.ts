import { readFile } from "node:fs/promises";
import { expectAccessible, expectNoSidewaysScroll } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { dragWith, tabTo, typeMove } from "./hands.ts";

test("two people play to mate over WSS, by click and by drag, while a third watches", async ({
  visit,
  server,
}) => {
  const white = await visit(server.tlsUrl);
  await white.button("Play a friend").click();
  await white.tableLink();
  const link = await white.page.getByLabel("Send this link").inputValue();

  const black = await visit(server.tlsUrl);
  const socket = black.page.waitForEvent("websocket");
  await black.page.goto(link);
  expect((await socket).url()).toMatch(/^wss:/);
  await black.button("Take a seat").click();

  await white.awaitTurn();
  await expect(white.page).toHaveTitle(/Your turn/);
  await expect(black.page).toHaveTitle(/White to move/);
  await expect(black.page.locator(".cell").first()).toHaveAccessibleName("h1, White rook");
  await white.cell("g1").click();
  await expect(white.targets).toHaveCount(2);
  await white.click("e2", "e4");
  await black.drag("e7", "e5");

  const watcher = await visit(server.tlsUrl);
  const blackName = await black.page.locator(".account").innerText();
  const row = watcher.page.getByRole("listitem").filter({ hasText: blackName });
  await row.getByRole("link", { name: "Watch" }).first().click();
  await expect(watcher.moves).toHaveText(["e4", "e5"]);
  await expect(watcher.page.locator(".cell.movable")).toHaveCount(0);

  await white.drag("f1", "c4");
  await black.click("b8", "c6");
  await white.drag("d1", "d5");
  await expect(white.cell("d1")).toHaveAccessibleName("d1, White queen");
  await expect(white.page.locator(".board-note")).toContainText(/blocked.*d2/);
  await white.drag("a1", "a4");
  await expect(white.page.locator(".board-note")).toHaveText("This rook has no move.");
  await expect(white.page.locator(".opening-name")).toContainText("Bishop's Opening");
  await white.click("d1", "h5");
  await black.drag("g8", "f6");
  await white.drag("h5", "f7");

  await expect(white.result).toContainText("You win");
  await expect(black.result).toContainText("White wins");
  await expect(watcher.result).toContainText("was checkmated");
  await expect(watcher.moves).toHaveText(["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"]);
  await expect(watcher.cell("e8")).toHaveAccessibleName("e8, Black king, in check");
  await expect(watcher.page.locator("[data-square=f7] .tone-white")).toBeVisible();
  await expect(watcher.seat("White").getByRole("img")).toHaveAccessibleName(/1\spawn/);

  await watcher.moves.first().click();
  await expect(watcher.cell("e7")).toHaveAccessibleName("e7, Black pawn");

  const download = white.page.waitForEvent("download");
  await white.page.getByRole("link", { name: "PGN" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("Qxf7#");
});

test("a pawn promotes to the piece that is chosen, and the choice can be called off", async ({
  visit,
}) => {
  const player = await visit("/new?rules=chess");
  await player.submitTable({ position: "8/P6p/7k/8/8/8/8/4K3 w - - 0 1" });
  await player.drag("a7", "a8");
  await player.button("Cancel").click();
  await expect(player.cell("a7")).toHaveAccessibleName("a7, White pawn");
  await player.click("a7", "a8");
  await player.button(/^Rook$/).click();
  await expect(player.moves.first()).toHaveText("a8=R");
});

test("in Chess960 the king castles by moving on to its rook", async ({ visit }) => {
  const player = await visit("/new?rules=chess960");
  await player.submitTable({ position: "1k6/pppppppp/8/8/8/8/PPPPPPPP/4RKR1 w GE - 0 1" });
  await player.click("f1", "g1");
  await expect(player.moves.first()).toHaveText("O-O");
  await expect(player.cell("f1")).toHaveAccessibleName("f1, White rook");
});

test("a threefold repetition can be claimed", async ({ visit }) => {
  const white = await visit("/new?rules=chess");
  await white.submitTable({ seats: { Black: "Open" } });
  const black = await visit(await white.tableLink());
  await black.button("Sit here").click();
  for (let repeat = 0; repeat < 2; repeat++) {
    await white.click("g1", "f3");
    await black.click("g8", "f6");
    await white.click("f3", "g1");
    await expect(white.button(/Claim a draw/)).toHaveCount(0);
    await black.click("f6", "g8");
  }
  await white.button(/Claim a draw: threefold/).click();
  await expect(black.result).toContainText("Threefold repetition");
  await expect(black.status).toHaveText("Draw");
});

test("with the preference on, the fiftieth move draws without a claim", async ({ visit }) => {
  const player = await visit("/new?rules=chess");
  await player.submitTable({ position: "7k/8/8/8/8/8/8/R3K3 w - - 99 80" });
  await player.page.getByLabel("Claim draws for me").check();
  await player.click("a1", "a2");
  await expect(player.result).toContainText("50 moves");
});

test("a whole game is played by keyboard alone, and a screen reader can follow it", async ({
  visit,
}) => {
  const white = await visit("/new?rules=chess");
  await white.submitTable({ seats: { Black: "Open" } });
  const black = await visit(await white.tableLink(), { colorScheme: "dark" });
  await tabTo(black.button("Take a seat"));
  await black.page.keyboard.press("Enter");

  const { keyboard } = white.page;
  const keys = async (...names: string[]) => {
    await white.awaitTurn();
    for (const name of names) await keyboard.press(name);
  };
  const [up, down, right] = ["ArrowUp", "ArrowDown", "ArrowRight"];
  await white.awaitTurn();
  await tabTo(white.cell("a8"));
  await keys(...Array(6).fill(down), right, right, right, right, "Enter", up, up);
  await expect(white.cell("e4")).toHaveAccessibleName("e4, legal move");
  await keys("Enter");

  await black.awaitTurn();
  await typeMove(black, "Ke7");
  await expect(black.page.getByRole("alert")).toContainText("Ke7");
  await expectAccessible(black.page);
  await typeMove(black, "f5");
  await keys("Enter", up, right, "Enter");
  await black.awaitTurn();
  await typeMove(black, "g6");
  await keys("Enter", up, right, "Enter");
  await black.awaitTurn();
  await typeMove(black, "Nf6");
  await keys("Enter", up, right, "Enter");
  await black.awaitTurn();
  await typeMove(black, "Rg8");
  await keys("Enter", up, "ArrowLeft", "Enter");
  await expect(white.button(/^Queen$/)).toBeFocused();
  await expectAccessible(white.page);
  await keys("r");
  await expect(white.cell("g8")).toBeFocused();
  await black.awaitTurn();
  await typeMove(black, "Nxg8");
  await white.awaitTurn();
  await typeMove(white, "Qh5");

  await expect(black.result).toContainText("was checkmated");
  await expect(black.moves.nth(8)).toHaveText("hxg8=R");
  await expect(black.page.locator("#announcements")).toContainText("h5");
});

test("premoves are queued by touch on a phone, and dropped when they cannot be played", async ({
  visit,
}) => {
  const white = await visit("/new?rules=chess");
  await white.submitTable({ seats: { Black: "Open" } });
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
  const black = await visit(await white.tableLink(), phone);
  await black.button("Take a seat").tap();
  for (const square of ["d7", "d5", "d5", "e4", "e4", "f3"]) await black.cell(square).tap();
  await expect(black.button(/Cancel 3/)).toBeVisible();
  await expect(black.cell("f3")).toHaveAccessibleName("f3, Black pawn, premove");
  await expectNoSidewaysScroll(black.page);

  await white.drag("e2", "e4");
  await expect(white.moves).toHaveText(["e4", "d5"]);
  await white.drag("b1", "c3");
  await expect(white.moves).toHaveText(["e4", "d5", "Nc3", "dxe4"]);
  await white.drag("a2", "a3");
  await expect(black.page.getByRole("alert")).toContainText("premove was dropped");
  await expect(black.cell("e4")).toHaveAccessibleName("e4, Black pawn");
  await black.awaitTurn();
});

test("pieces slide and sound, and the board can be flipped and drawn on", async ({ visit }) => {
  const player = await visit("/local?rules=chess&seats=me,me", { reducedMotion: "no-preference" });
  const { page } = player;
  await player.cell("e2").click();
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    const { start } = OscillatorNode.prototype;
    Element.prototype.animate = function (this: HTMLElement, ...args) {
      document.body.dataset.slid = this.dataset.square;
      return animate.apply(this, args);
    };
    OscillatorNode.prototype.start = function (...args) {
      document.body.dataset.sounded = "yes";
      start.apply(this, args);
    };
  });
  await player.cell("e4").click();
  await expect(page.locator("body")).toHaveAttribute("data-slid", "e4");
  await expect(page.locator("body")).toHaveAttribute("data-sounded", "yes");

  const shapes = page.locator(".shapes > *");
  await dragWith("right", player.cell("g8"), player.cell("f6"));
  await player.cell("e4").click({ button: "right", modifiers: ["Shift"] });
  await player.button("Draw arrows").click();
  await dragWith("left", player.cell("d7"), player.cell("d5"));
  await expect(shapes).toHaveClass(["green", "red", "green"]);
  await expect(player.moves).toHaveText(["e4"]);
  await player.button("Draw arrows").click();
  await player.cell("a4").click();
  await expect(shapes).toHaveCount(0);

  const corner = page.locator(".cell").first();
  const before = await corner.getAttribute("data-cell");
  await page.keyboard.press("f");
  await expect(corner).toHaveAttribute("data-cell", String(63 - Number(before)));
});

test("a move that the server refuses is taken back, with the cause", async ({ visit }) => {
  const player = await visit("about:blank");
  await player.page.routeWebSocket(/socket\?/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => server.send(String(message).replace("e2e4", "e2e5")));
  });
  await player.page.goto("/new?rules=chess");
  await player.submitTable();
  await player.click("e2", "e4");
  await expect(player.page.getByRole("alert")).toContainText("e5");
  await expect(player.page.locator("[data-square=e2]")).toBeVisible();
  await player.click("d2", "d4");
  await expect(player.moves.first()).toHaveText("d4");
});

test("a clock that runs out ends the game", async ({ visit }) => {
  const player = await visit("/new?rules=chess");
  await player.page.getByLabel("Minutes").fill("0.05");
  await player.submitTable();
  await expect(player.result).toContainText("ran out of time");
  await expect(player.seat("White").getByRole("timer")).toHaveText("0:00.0");
});
