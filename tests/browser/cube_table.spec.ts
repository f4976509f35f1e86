import type { Page } from "@playwright/test";
import { expectAccessible, expectNoSidewaysScroll } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { tabTo } from "./hands.ts";

const FAR_KINGS = "h11=2K,h18=3K,h88=4K,a88=5K,a18=6K";

function spoken(page: Page) {
  return page.locator("#announcements");
}

/** Presses a key, and waits for the focus to be on a control of that name. */
async function go(page: Page, key: string, name: string | RegExp): Promise<void> {
  await page.keyboard.press(key);
  await expect(page.locator(":focus")).toHaveAccessibleName(name);
}

test("the boards explain a check, a refusal, a rival's reach and the last move", async ({
  visit,
}) => {
  const white = await visit("/new?rules=classic", { webgl: false });
  const { page } = white;
  await white.submitTable({
    players: 2,
    seats: { Black: "Open" },
    position: "a11=1K,a14=1P,c13=1R,f65=1N,a18=4R,f68=4R,h81=4K 4 5 14 - 0,0,0,0,0,0 - -",
  });
  const black = await visit(await white.tableLink(), { webgl: false });
  await black.button("Take a seat").click();

  await expect(white.status).toHaveText(/Black to move/);
  await white.cell("f6.L8").click();
  await expect(white.cell("f6.L5")).toHaveAccessibleName(/attacked by Black rook.*within reach/);
  await page.keyboard.press("Escape");
  await expect(page.locator(".cell.reach")).toHaveCount(0);

  await black.drag("a1.L8", "a1.L4");
  const inspector = white.region("Inspector");
  const since = white.region("Since your last turn").getByRole("button");
  await expect(since).toHaveText(["Black rook a1.L4 took your pawn +1"]);
  await expect(inspector).toContainText("Check from Black rook on a1.L4");
  await expect(page.locator(".cell.check-line")).toHaveCount(2);
  await white.button("Mark the latest moves").click();
  await expect(page.locator(".last-arrow")).toHaveCount(0);
  await since.hover();
  await expect(page.locator(".last-arrow")).toHaveCount(1);

  await white.drag("c1.L3", "d1.L3");
  await expect(inspector.locator(".refusal")).toContainText(/king/);
  await white.click("c1.L3", "d2.L3");
  await expect(inspector.locator(".refusal")).toContainText(/rook/i);
  await expectAccessible(page);
  await white.click("c1.L3", "a1.L3");
  await expect(black.moves).toHaveText(["Ra1.L8xa1.L4", "Rc1.L3-a1.L3"]);
});

test("a whole game is played, and followed, by keyboard alone", async ({ visit }) => {
  const player = await visit("/new?rules=rubik", { webgl: false });
  const { page } = player;
  const keys = page.keyboard;
  await player.submitTable({
    rounds: 10,
    position: `c31=1P,d41=1N,${FAR_KINGS} 1 1 123456 - 20,0,0,0,0,0 1Q 100000`,
  });
  let round = 0;
  const played = async (text: string | RegExp) => {
    await expect(player.moves.nth(6 * round++)).toHaveText(text);
    await expect(player.moves).toHaveCount(6 * round);
    if (round < 10) await player.awaitTurn();
  };
  await player.awaitTurn();

  await go(page, "n", /^c3.L1, White pawn/);
  await keys.press("Enter");
  await expect(spoken(page)).toContainText("Your pawn can go to 2 cells");
  await go(page, "ArrowUp", /^c3.L2, legal move/);
  await go(page, "ArrowUp", /^c3.L3, target for White pawn.*legal move/);
  await keys.press("Enter");
  await played("c3.L1-c3.L3");

  await go(page, "n", /^d4.L1, White knight/);
  await keys.press("Enter");
  await go(page, "PageUp", "d5.L1");
  await go(page, "6", "d6.L1");
  await go(page, "ArrowUp", /^d6.L2, legal move/);
  await keys.press("a");
  await expect(spoken(page)).toContainText("Defended by White knight on d4.L1");
  await keys.press("Enter");
  await played("Nd4.L1-d6.L2");

  await tabTo(player.button("Restore a queen"));
  await keys.press("Enter");
  await go(page, "t", /^d3.L1, legal move/);
  await keys.press("Enter");
  await played("Q@d3.L1");

  await tabTo(player.button("Turn a layer"));
  await keys.press("Enter");
  await expect(spoken(page)).toContainText("rank 3 turned");
  await keys.press("z");
  await keys.press("4");
  await tabTo(player.button("Turn level 4"));
  await keys.press("Enter");
  await played("Z4+");

  await go(page, "/", "Type a move");
  await keys.type("d31e33\n");
  await expect(page.locator(".typed-move [role=alert]")).toBeVisible();
  await keys.type("d31d32\n");
  await played("Qd3.L1-d3.L2");
  await keys.press("Escape");
  await go(page, "l", /last move: \w+ king from/);

  while (round < 9) {
    await go(page, "n", /White/);
    await keys.press("Enter");
    await go(page, "t", /legal move/);
    await keys.press("Enter");
    await played(/L\d/);
  }
  await tabTo(player.button(/^Pass$/));
  await keys.press("Enter");
  const confirmation = page.getByRole("dialog").getByRole("button", { name: "Pass" });
  await expect(confirmation).toBeEnabled();
  await tabTo(confirmation);
  await keys.press("Enter");
  await played("pass");
  await expect(player.result).toContainText("The last round was played");
  await expect(page.getByRole("slider", { name: /Points/ })).toBeVisible();
  await expectAccessible(page);
});

test("a pawn promotes by keyboard, which then carries on from the board", async ({ visit }) => {
  const player = await visit("/new?rules=training", { webgl: false });
  const { page } = player;
  await player.submitTable({ position: "c37=1P 1 1 1 - 0,0,0,0,0,0 - -" });
  await player.awaitTurn();
  await go(page, "n", /^c3.L7/);
  await page.keyboard.press("Enter");
  await go(page, "t", /^c3.L8/);
  await go(page, "Enter", "Queen");
  await go(page, "Tab", "Rook");
  await page.keyboard.press("Enter");
  await expect(player.moves).toHaveText(["c3.L7-c3.L8=R"]);
  await go(page, "n", /^c3.L8, White rook/);
});

test("on a phone, one large board and its maps play by touch, with no WebGL", async ({ visit }) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, webgl: false };
  const player = await visit("/new?rules=classic", phone);
  const { page } = player;
  await player.submitTable({ players: 2 });
  await player.awaitTurn();
  await player.button("Got it").tap();
  expect((await player.cell("d3.L1").boundingBox())?.width).toBeGreaterThanOrEqual(40);
  await expect(player.cell("d3.L1")).toBeInViewport({ ratio: 1 });

  await player.button(/^Rank 4/).tap();
  await player.cell("d4.L1").tap();
  await player.button(/^Rank 6, 1\smove/).tap();
  await expectAccessible(page);
  await player.cell("d6.L2").tap();
  await expect(player.moves.first()).toHaveText("Nd4.L1-d6.L2");
  await player.choose("Show", "3D");
  await expect(page.getByText("no WebGL")).toBeVisible();
  await expectNoSidewaysScroll(page);
});
