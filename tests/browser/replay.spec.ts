import type { Locator } from "@playwright/test";
import { Player } from "../server/support/player.ts";
import { expect, test } from "./fixtures.ts";

const PHONE = { viewport: { width: 390, height: 844 }, webgl: false };

async function expectInSight(...parts: Locator[]): Promise<void> {
  for (const part of parts) await expect(part).toBeInViewport({ ratio: 1 });
}

test("a replay shows the clocks of each move, and on a phone its controls with the board", async ({
  server,
  visit,
}) => {
  const clock = { initial_ms: 600_000, increment_ms: 120_000 };
  const white = await new Player(server).connect();
  const black = await new Player(server).connect();
  const table = await white.create({ rules: "chess", clock });
  await black.join(table);
  let seq = black.log(table).length;
  for (const [index, action] of ["e4", "e5", "Nf3", "Nc6"].entries()) {
    ({ seq } = await (index % 2 ? black : white).do("table.act", { table, seq, action }));
  }
  await white.do("table.resign", { table });
  for (const { socket } of [white, black]) socket.close();

  const reader = await visit(`/t/${table}`, PHONE);
  await expect(reader.result).toContainText("White resigned");
  const clocks = reader.page.getByRole("timer");
  await expect(clocks).toHaveText([/^1[12]:/, /^1[12]:/]);
  await expectInSight(reader.cell("a8"), reader.cell("h1"), reader.button("Previous position"));
  await reader.button("Previous position").click();
  await reader.button("Previous position").click();
  await expect(clocks).toHaveText(["10:00", /^1[12]:/]);
  await reader.button("First position").click();
  await expect(clocks).toHaveText(["10:00", "10:00"]);

  await reader.button("Analyse").click();
  const graph = reader.page.getByRole("slider", { name: "Evaluation graph" });
  await graph.evaluate((element) => element.scrollIntoView({ block: "end" }));
  await expectInSight(reader.cell("a8"), reader.cell("h1"), graph);
});

test("on a phone a cube game's graph and replay buttons are in sight with the board", async ({
  visit,
}) => {
  const position = "d31=1K,d41=1Q,d81=4R,a88=4K 1 1 14 - 0,0,0,0,0,0 - -";
  const query = new URLSearchParams({ rules: "classic", position, seats: "me,me" });
  const player = await visit(`/local?${query}`, PHONE);
  await player.page.locator(".typed-move input").fill("d41d81");
  await player.page.keyboard.press("Enter");
  await expect(player.moves).toHaveCount(1);
  await player.confirm("Resign");
  await player.button("Previous position").click();
  const graph = player.page.getByRole("slider", { name: "Points through the game" });
  await graph.evaluate((element) => element.scrollIntoView({ block: "end" }));
  const cells = player.page.locator(".cell");
  await expectInSight(cells.first(), cells.last(), graph, player.button("Next position"));
});
