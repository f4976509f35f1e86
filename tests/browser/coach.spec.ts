import type { Route } from "@playwright/test";
import type { Review } from "../../web/src/engine/game_review.ts";
import { Player } from "../server/support/player.ts";
import type { Server } from "../server/support/server.ts";
import { expectAccessible, expectFitInEachTheme } from "./axe.ts";
import { DESKTOP, PHONE } from "./cube_player.ts";
import { expect, test } from "./fixtures.ts";

/** White's queen and Black's rook attack each other. */
const DUEL = "d31=1K,d44=1Q,d47=4R,a88=4K 1 1 14 - 0,0,0,0,0,0 - -";

/** A table at which White left the queen to the rook, and resigned. */
async function lostDuel(server: Server): Promise<string> {
  const [white, black] = await Promise.all([
    new Player(server).connect(),
    new Player(server).connect(),
  ]);
  const table = await white.create({ rules: "classic", position: DUEL, goal: 40 });
  await black.join(table);
  await expect.poll(() => white.last("table.update")?.turn).toBe(1);
  const { seq } = await white.do("table.act", {
    table,
    seq: white.log(table).length,
    action: "d31c31",
  });
  await black.do("table.act", { table, seq, action: "d47d44" });
  await white.do("table.resign", { table });
  for (const { socket } of [white, black]) socket.close();
  return table;
}

test("spectators see everyone's win chances, and a player never does", async ({ visit }) => {
  const player = await visit("/new?rules=classic", DESKTOP);
  const fetched: string[] = [];
  player.page.on("request", (request) => fetched.push(request.url()));
  await player.submitTable({ players: 3 });
  const watcher = await visit(await player.tableLink(), PHONE);
  const chances = watcher.region("Win chances");
  await expect(chances.getByRole("term")).toHaveText(["White", "North", "West"]);
  await expect(chances.getByRole("definition")).toHaveText([/\d%/, /\d%/, /\d%/]);
  await expectAccessible(watcher.page);

  await player.awaitTurn();
  await player.follow(`${player.page.url()}?review=all`);
  await expect(player.page).not.toHaveURL(/review/);
  await expect(player.region("Win chances")).toHaveCount(0);
  await expect(player.region("Review")).toHaveCount(0);
  expect(fetched.join()).not.toContain("sixfold_engine");
});

test("a cube game's mistake is explained and tried again, and Back returns to it", async ({
  server,
  visit,
}) => {
  const reader = await visit(`/t/${await lostDuel(server)}`, DESKTOP);
  const { page } = reader;
  // How much the move loses is the network's opinion, which changes with its training.
  await page.route("**/review?*", async (route) => {
    const review: Review = await (
      await route.fetch({ url: route.request().url().split("?")[0] })
    ).json();
    const [start] = review.positions;
    Object.assign(start?.played ?? {}, { mark: "blunder", loss: 0.4, reason: "leaves your queen" });
    Object.assign(start?.best ?? {}, { action: "d44d47", notation: "Qd4.L4xd4.L7" });
    await route.fulfill({ json: { ...review, turning_points: [0] } });
  });
  await reader.button("Review the game").dblclick();
  const review = reader.region("Review");
  await review.getByRole("group", { name: "Turning points" }).getByRole("button").click();
  await expect(review.getByRole("status")).toContainText("Blunder −40%It leaves White's queen.");
  await expect(reader.cell("d4.L7")).toHaveClass(/suggested/);
  await expect(page.getByRole("row", { name: /^White/ })).toContainText(/\d%/);
  await expectFitInEachTheme(page);

  await reader.button("Qd4.L4xd4.L7").click();
  await expect(reader.cell("d4.L7")).toHaveAccessibleName(/White queen/);
  const graph = review.getByRole("slider", { name: "Win chances through the game" });
  await graph.press("ArrowRight");
  await expect(graph).toHaveAttribute(
    "aria-valuetext",
    /^Round 1, Black.* White \S+%, Black \S+%$/,
  );
  await graph.press("ArrowLeft");
  await expect(reader.moves).toHaveCount(3);
  await review.getByLabel("Whose moves").selectOption("White");
  await expect(reader.moves).toHaveText([/\?\?/, "Resigned"]);
  await expect(page).toHaveURL(/\?review=1#1$/);

  await reader.button("Try again as White").dblclick();
  await reader.awaitTurn();
  await expect(page.locator(".race-progress").first()).toContainText("Goal 40");
  await expect(reader.seat("Black")).toContainText("AI level 5");
  await reader.click("d4.L4", "d4.L7");
  await expect(reader.moves).toHaveCount(2);
  const kept = () => Object.keys(localStorage).filter((key) => key.includes("local-game")).length;
  expect(await page.evaluate(kept)).toBe(1);

  await page.goBack();
  await expect(review.getByRole("status")).toContainText("Blunder");
  await expect(review.getByLabel("Whose moves")).toHaveValue("1");
});

test.describe("when the server refuses a review", () => {
  test.use({ refusals: true });

  test("the page says why, asks again, or has the browser make it", async ({ server, visit }) => {
    const reader = await visit(`/t/${await lostDuel(server)}`, PHONE);
    let asked = 0;
    await reader.page.route("**/review?*", (route) =>
      route.fulfill({ status: 429, json: { code: "rate-limited", message: `refusal ${++asked}` } }),
    );
    await reader.button("Review the game").tap();
    const review = reader.region("Review");
    await expect(review.getByRole("alert")).toContainText("refusal 1");
    await reader.button("Retry").press("Enter");
    await expect(review.getByRole("alert")).toContainText("refusal 2");
    await reader.button("Use this browser").press("Enter");
    await expect(reader.heard.last()).toHaveText("The review is ready.");
    await expect(review.getByRole("definition")).toHaveText(["0%", "100%"]);
    expect(asked).toBe(2);
  });
});

test("a local game says so while the AI's network is slow to come", async ({ visit }) => {
  const player = await visit("/local", PHONE);
  const held = new Promise<Route>((resolve) => void player.page.route("**/*.net", resolve));
  await player.follow("/local?rules=classic&sides=14&seats=ai3,me");
  await expect(player.notices).toHaveText("Downloading the AI’s network…");
  await (await held).continue();
  await player.awaitTurn();
  await expect(player.notices).toBeHidden();
});
