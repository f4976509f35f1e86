import { nextToMove, playOnTheBoards } from "./cube_player.ts";
import { expect, test } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

test.use({ outage: true });

/** The top piece of every occupied cell, without the marks, which differ from seat to seat. */
async function pieces({ page }: Visitor): Promise<string[]> {
  const labels = await page
    .locator(".cell:has(> .glyph)")
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel ?? ""));
  return labels.map((label) => label.split(",", 2).join()).sort();
}

test("a six-seat game outlives a killed server and ends in places", async ({ visit, server }) => {
  const white = await visit("/new?rules=classic", { webgl: false });
  await white.page.getByLabel("Goal (points)").fill("0");
  await white.submitTable({ seats: { Black: "Open" }, rounds: 10 });
  const link = await white.tableLink();
  const black = await visit(link, { webgl: false });
  await black.button("Take a seat").click();
  await white.awaitTurn();
  const watcher = await visit(link, { webgl: false });
  const everyone = [white, black, watcher];

  await white.cell("f6.L1").click();
  await expect(white.cell("f6.L1")).toHaveClass(/held/);
  await white.cell("f6.L3").click();
  await expect(watcher.moves.first()).toHaveText("f6.L1-f6.L3");
  for (const person of [black, white, black]) {
    await person.awaitTurn();
    await playOnTheBoards(person);
  }

  await white.awaitTurn();
  const acknowledged = await white.moves.allInnerTexts();
  expect(acknowledged).toHaveLength(12);
  await server.stop("SIGKILL");
  for (const { connection } of everyone) await expect(connection).toHaveText("Reconnecting…");
  await playOnTheBoards(white);
  await expect(white.status).toHaveText(/East to move/);
  await expect(white.moves).toHaveCount(12);

  await server.start();
  for (const { connection } of everyone) await expect(connection).toHaveText("Online");
  await expect(watcher.moves.nth(12)).toBeAttached();

  for (let next = await nextToMove([white, black]); next; next = await nextToMove([white, black])) {
    await playOnTheBoards(next);
  }

  // A reload leaves the watcher with nothing but what the database holds.
  await watcher.page.reload();
  for (const { result } of everyone) await expect(result.getByRole("listitem")).toHaveCount(6);
  const record = await watcher.moves.allInnerTexts();
  const places = await watcher.result.getByRole("listitem").allTextContents();
  expect(record.slice(0, 12)).toEqual(acknowledged);
  expect(places[0]).toMatch(/^1st/);
  await expect(watcher.result).toContainText("The last round was played");
  await expect(watcher.page.getByText("Round 10 of 10")).toBeVisible();
  for (const person of [white, black]) {
    await expect(person.moves).toHaveText(record);
    const name = await person.name.innerText();
    const ownView = places.map((place) => place.replace(name, "You"));
    await expect(person.result.getByRole("listitem")).toHaveText(ownView);
    expect(await pieces(person)).toEqual(await pieces(watcher));
  }
});
