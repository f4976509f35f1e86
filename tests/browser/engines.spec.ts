import { Server } from "../server/support/server.ts";
import { expect, test } from "./fixtures.ts";

test("a hint shows its move and both scores, and the rival is told", async ({ visit }) => {
  const white = await visit("/new?rules=chess");
  const position = "4k3/p7/8/8/8/6q1/7P/K7 w - - 0 1";
  await white.submitTable({ seats: { Black: "Open" }, position });
  const black = await visit(await white.tableLink());
  await black.button("Take a seat").click();
  await expect(black.button("Hint")).toBeDisabled();

  await white.button("Hint").click();
  const hint = white.region("Hint");
  await expect(hint.getByRole("listitem")).toContainText("hxg3");
  await expect(hint).toContainText(/Classical−\d+\.\d\dNetwork−\d+\.\d\d/);
  await expect(white.page.locator(".suggestion-arrow")).toBeVisible();
  await expect(black.notices).toContainText("White had a hint");
  await expect(black.page.locator(".suggestion-arrow")).toHaveCount(0);
  await expect(white.button("Analyse")).toHaveCount(0);

  await white.click("h2", "g3");
  await expect(hint).toHaveCount(0);
  await expect(black.seat("White")).toContainText("1 hint");
});

test("the worker analyses whichever position of a finished game is shown", async ({ visit }) => {
  const white = await visit("/new?rules=chess");
  const loaded: string[] = [];
  white.page.context().on("request", (request) => loaded.push(request.url()));
  await white.submitTable({ seats: { Black: "Open" } });
  const black = await visit(await white.tableLink());
  await black.button("Take a seat").click();
  await white.click("f2", "f3");
  await black.click("e7", "e5");
  await white.click("g2", "g4");
  await black.click("d8", "h4");
  await expect(white.result).toContainText("Checkmate");
  expect(loaded.join()).not.toContain("sixfold_engine");

  await white.button("Analyse").click();
  const analysis = white.region("Analysis");
  const lines = analysis.getByRole("listitem");
  await expect(lines.first()).toHaveText(/#−1.*Qh4#/);
  expect(loaded.join()).toContain("sixfold_engine");

  await white.moves.first().click();
  await expect(analysis).toContainText("A00");
  await expect(lines).toHaveText([/1…/, /1…/, /1…/]);
  await expect(analysis).toContainText(/Depth\d+Nodes.+Speed.+Classical.+Network/);
  await expect(analysis).toHaveAttribute("aria-busy", "false");

  await white.button("Latest position").click();
  await expect(analysis).toContainText("The game is over here");
  await analysis.getByRole("button", { name: "Close" }).click();
  await expect.poll(() => white.page.workers()).toHaveLength(0);
});

test.describe("where level 8 thinks for longer than any test waits", () => {
  const slow = new Server(["--ai-think-ms", "600000"]);
  test.beforeAll(() => slow.start());
  test.afterAll(() => slow.remove());

  test("anyone can set AIs playing from the lobby, stop them and analyse their game", async ({
    visit,
  }) => {
    const host = await visit(slow.url, { webgl: false });
    await host.link("Watch the AI play").click();
    await host.choose("Players", "3");
    await expect(host.page.getByText("Training")).toHaveCount(0);
    await host.page.getByLabel("AI level").selectOption("8");
    await host.page.getByLabel("Level of White").selectOption("1");
    await host.submitTable();
    await expect(host.seat("White")).toContainText("AI level 1");
    await expect(host.seat("North")).toContainText("AI level 8");
    await expect(host.moves.first()).toBeAttached();

    await host.button("Stop").click();
    await expect(host.result).toContainText("The host closed it");
    await host.button("Analyse").click();
    await expect(host.region("Analysis").getByRole("listitem")).toHaveCount(3);
    await expect(host.page.locator(".cell.suggested").first()).toBeVisible();
  });
});
