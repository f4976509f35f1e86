import type { Message } from "../server/support/player.ts";
import type { Server } from "../server/support/server.ts";
import { expectAccessible, expectFitInEachTheme } from "./axe.ts";
import { DESKTOP, PHONE, playBest, racePoints, scoringRows } from "./cube_player.ts";
import { expect, test } from "./fixtures.ts";
import { tapRepeatedly } from "./hands.ts";
import { connect } from "./stage.ts";
import type { Visitor } from "./visitor.ts";

/** A duel in which the visitor has White, and the test plays Black through the protocol. */
async function duel(server: Server, visit: (address: string) => Promise<Visitor>, fields: Message) {
  const rival = await connect(server);
  const seats = [{ side: 4, occupant: "me" }];
  const table = await rival.create({ rules: "classic", sides: "14", seats, ...fields });
  const white = await visit(`/t/${table}`);
  await white.button("Take a seat").click();
  await expect(white.region("How to win")).toBeVisible();
  const reply = async (action: string) => {
    await expect.poll(() => rival.last("table.update")?.turn).toBe(4);
    await rival.do("table.act", { table, seq: rival.log(table).length, action });
  };
  return { white, reply };
}

const start = (pieces: string, turn: number) =>
  `a11=1K,h88=4K,${pieces} ${turn} 5 14 - 0,0,0,0,0,0 - -`;

test("the card states the goal until it is put away, and then Help does", async ({
  visit,
  server,
}) => {
  const { white } = await duel(server, (address) => visit(address, PHONE), { goal: 37 });
  const card = white.region("How to win");
  await expect(card).toContainText("anyone at 37 points");
  await expect(card).toContainText("in the core");
  await expect(white.cell("d3.L1")).toBeInViewport({ ratio: 1 });
  await expect(white.page.locator(".cell.core")).toHaveCount(16);
  await expectFitInEachTheme(white.page);
  await white.button("Got it").tap();
  await white.page.reload();
  await white.button("Help").tap();
  await expect(card).toHaveCount(0);
  await expect(white.page.getByRole("dialog")).toContainText("anyone at 37 points");
});

test("the list tells each move's gain and safety, shows it, and plays it by key", async ({
  visit,
  server,
}) => {
  const position = start("d42=1R,d47=4Q,g42=4N,g82=4R", 1);
  const { white, reply } = await duel(server, (address) => visit(address, DESKTOP), { position });
  const { page } = white;
  await page.keyboard.press("s");
  const rows = scoringRows(white);
  await expect(rows).toHaveText([
    /^\+10 .*Rook takes Black queen.*Safe/,
    /^\+3 .*Rook takes Black knight.*At risk/,
    /^\+1 .*Rook to d4.L3.*\+1 a turn/,
  ]);
  await rows.nth(1).hover();
  await expect(page.locator(".aim-arrow")).toHaveCount(1);
  await expect(page.locator(".attack-arrow")).toHaveCount(1);
  await white.button(/^3 more like/).click();
  await expect(rows).toHaveCount(6);
  await expectAccessible(page);
  await expect(white.moves).toHaveCount(0);

  await expect(rows.first()).toBeEnabled();
  await rows.first().press("Enter");
  await reply("g82a82");
  await expect(page.locator("[aria-label=Moves] li")).toHaveText([/Rd4.L2xd4.L7 \+10/]);
  await white.click("d4.L7", "h4.L7");
  await reply("a82a81");
  await expect(page.getByRole("img", { name: "Checks White" })).toBeVisible();
  await expect(rows).toContainText([/King to .*out of check/]);
  expect(await racePoints(white)).toEqual([10, 0]);
});

test("on a phone the eye only shows a move, and a double tap plays just one", async ({
  visit,
  server,
}) => {
  const position = start("d42=1R,d47=4Q,g47=4N", 1);
  const { white, reply } = await duel(server, (address) => visit(address, PHONE), { position });
  await white.button("Scoring moves").tap();
  await white.button("Show Rook takes Black queen").tap();
  await expect(white.cell("d4.L7")).toBeInViewport({ ratio: 1 });
  await expect(white.moves).toHaveCount(0);

  const best = scoringRows(white).first();
  await best.dblclick();
  await expect(best).toContainText("Rook takes Black knight");
  await expect(best).toBeEnabled();
  await expect(white.button("Cancel the queued move")).toHaveCount(0);
  await best.tap();
  await expect(white.page.locator(".dock-line")).toContainText("Queued: rook takes Black knight");
  await reply("h88g88");
  await expect(white.moves).toHaveText(["Rd4.L2xd4.L7", "Kh8.L8-g8.L8", "Rd4.L7xg4.L7"]);
});

test("a queued move can be called off, and is cancelled once it is unsafe", async ({
  visit,
  server,
}) => {
  const position = start("d42=1R,g56=4R", 4);
  const { white, reply } = await duel(server, (address) => visit(address, DESKTOP), { position });
  const queued = white.page.locator(".cell.queued");
  await white.move("d4.L2", "d4.L6");
  await expect(queued).toHaveCount(2);
  await white.page.keyboard.press("Escape");
  await expect(queued).toHaveCount(0);

  await white.move("d4.L2", "d4.L6");
  await expect(white.heard.last()).toHaveText("Queued: rook to d4.L6.");
  await reply("g56g46");
  await white.awaitTurn();
  await expect(white.page.locator(".dock-line")).toHaveText(
    "Queued move cancelled. Your rook would now be in danger on d4.L6.",
  );
  await expect(queued).toHaveCount(0);
  await expect(white.moves).toHaveText(["Rg5.L6-g4.L6"]);
});

test("a mate and the last round are announced, and the mated king goes home", async ({
  visit,
  server,
}) => {
  const position = start("h12=4R,b13=4R,a23=4R,b23=4R,c13=4R", 4);
  const fields = { position, goal: 1 };
  const { white, reply } = await duel(server, (address) => visit(address, PHONE), fields);
  const moment = white.page.locator(".moment");
  await reply("c13c11");
  await expect(moment).toContainText("Black mates you");
  await expect(white.status).toHaveText("Your turn, mated");
  await expect(white.cell("a1.L1")).toHaveClass(/held/);
  await white.button("Scoring moves").tap();
  await playBest(white);
  await expect(moment).toContainText("Last round");
  await expect(white.page.locator(".status-line")).toContainText("Last round");
  await expect(white.page.locator(".mated")).toHaveText(/^Black mates White \+\d+$/);
  await expect(white.page.locator(".seats .seat").first()).toHaveAccessibleName("Black");
  await reply("h88g88");
  await expect(white.result).toContainText("Black reached the goal of 1 point");
});

test("allies see each other's pieces marked, and have a chat of their own", async ({
  visit,
  server,
}) => {
  const rival = await connect(server);
  const ai = [3, 5, 6].map((side) => ({ side, occupant: "ai", level: 1 }));
  const seats = [{ side: 2, occupant: "me" }, ...ai];
  const table = await rival.create({ rules: "classic", sides: "14v25v36", seats });
  const allies = [await visit(`/t/${table}`, DESKTOP), await visit(`/t/${table}`, PHONE)] as const;
  for (const ally of allies) await ally.button(/^Take a seat|^Join .* team/).click();
  const [first, second] = allies;
  await expect(first.page.locator(".cell.allied")).toHaveCount(16);

  await first.button(/^Chat/).click();
  await first.say("Go for East's queen");
  await expect(second.button(/^Chat/)).toHaveText(/Chat\s*1/);
  await expect(second.button(/^Read 1/)).toBeInViewport({ ratio: 1 });
  await second.button(/^Read 1/).tap();
  await expect(second.chat).toBeInViewport();
  await expect(second.chat).toHaveText(["Go for East's queen"]);
  await second.page.getByLabel("Message").fill("Half a thought");
  await second.choose("Room", "All players");
  await expect(second.chat).toHaveCount(0);
  await second.say("Good luck");
  await expect(first.region("Chat")).toContainText("1 new");
  await second.choose("Room", "Team");
  await expect(second.page.getByLabel("Message")).toHaveValue("Half a thought");
  await expectAccessible(second.page);
});

test("a player is warned before a rival's income reaches the goal", async ({ visit, server }) => {
  const fields = { position: start("e55=4N", 1), goal: 2 };
  const { white, reply } = await duel(server, (address) => visit(address, PHONE), fields);
  const progress = white.page.locator(".status-line .race-progress");
  await expect(progress).toHaveText("Round 5 · Goal 2");
  await white.button("Got it").tap();
  await white.button(/^Rank 1/).tap();
  await white.click("a1.L1", "b1.L1");
  await reply("h88g88");
  await expect(progress.getByText("Goal 2 in reach")).toBeInViewport({ ratio: 1 });
  await expect(progress.getByText(/^Round/)).toBeVisible();
  await expect(white.seat("Black").getByRole("img", { name: /^\+1 to come/ })).toBeVisible();
});

test("a queued move outlasts a reload, and goes with the latest tab", async ({ visit, server }) => {
  const position = start("d42=1R,d46=4N", 4);
  const { white, reply } = await duel(server, (address) => visit(address, DESKTOP), { position });
  const line = white.page.locator(".dock-line");
  await white.move("d4.L2", "d4.L6");
  await white.page.reload();
  await expect(line).toContainText("Queued: rook takes Black knight");
  const other = await white.page.context().newPage();
  await other.goto(white.page.url());
  await expect(other.locator(".dock-line")).toContainText("Queued: rook takes Black knight");
  await expect(line).toContainText("Another tab has taken over");
  await reply("h88g88");
  await expect(white.moves).toHaveText(["Kh8.L8-g8.L8", "Rd4.L2xd4.L6"]);
});

test("slow repeated taps on the top row play one move", async ({ visit, server }) => {
  const position = start("d42=1R,d47=4Q,g47=4N", 1);
  const { white } = await duel(server, (address) => visit(address, PHONE), { position });
  await white.button("Scoring moves").tap();
  const best = scoringRows(white).first();
  await tapRepeatedly(best, 700, 3);
  await expect(best).toContainText("Rook takes Black knight");
  await expect(best).toBeEnabled();
  await expect(white.moves).toHaveText(["Rd4.L2xd4.L7"]);
  await expect(white.button("Cancel the queued move")).toHaveCount(0);
});
