import { expect, test } from "./fixtures.ts";
import { startChess } from "./stage.ts";

test("a newcomer plays the AI after one click, and can resign", async ({ visit }) => {
  const player = await visit("/", { reducedMotion: "no-preference" });
  await player.page
    .getByRole("region", { name: "Chess", exact: true })
    .getByText("Play the AI")
    .click();
  await player.drag("e2", "e4");
  await expect(player.moves).toHaveCount(2);

  await player.button("Resign").click();
  await player.button("Keep playing").click();
  await player.awaitTurn();
  await player.button("Resign").click();
  await player.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await expect(player.result).toContainText("resigned");

  await player.button("Play again").click();
  await player.awaitTurn();
  await expect(player.moves).toHaveCount(0);
  await player.page.goBack();
  await expect(player.result).toContainText("Black wins");
});

test("a table appears in the lobby at once, is joined there, and starts when AI fills it", async ({
  visit,
}) => {
  const guest = await visit("/lobby?game=cube&show=open", { webgl: false });
  const host = await visit("/", { webgl: false });
  await host.button("Play with friends").click();
  await host.tableLink();
  await guest.page
    .getByRole("listitem")
    .filter({ hasText: await host.name.innerText() })
    .filter({ hasText: "5 seats open" })
    .getByText("Join")
    .click();
  await expect(host.page.getByText("Waiting for 4 more")).toBeVisible();

  await guest.button("Leave").click();
  await guest.page.getByRole("listitem", { name: "South" }).getByText("Sit here").click();
  await expect(host.page.getByRole("listitem", { name: "South" })).toContainText("Remove");
  await host.button("Fill the rest with AI").click();
  await host.click("c3.L1", "c3.L2");
  await guest.awaitTurn();
  await expect(guest.moves).toHaveCount(5);
});

test("a private table is only in its host's lobby, and closing it tells its visitors", async ({
  visit,
}) => {
  const host = await visit("/new?rules=hodge");
  await host.choose("Visibility", "Private, by link");
  await host.submitTable({ seats: { East: "Open" } });
  const link = await host.tableLink();
  const row = `a[href="${new URL(link).pathname}"]`;
  await host.page.getByRole("link", { name: "Sixfold" }).click();
  await host.page.getByRole("region", { name: "Your tables" }).locator(row).last().click();

  const guest = await visit("/lobby");
  await expect(guest.region("Live tables").locator(".card")).toBeVisible();
  await expect(guest.page.locator(row)).toHaveCount(0);
  await guest.page.goto(link);
  await expect(guest.button("Take a seat")).toBeVisible();
  await host.button("Close table").click();
  await expect(guest.status).toHaveText("This table is closed");
});

test("a refused set-up shows its cause and keeps the form", async ({ visit }) => {
  const player = await visit("/new?rules=chess");
  const position = "8/8/8/8/8/8/8/K7 w - - 0 1";
  await player.submitTable({ position });
  await expect(player.page.getByRole("alert")).toContainText(/king/i);
  await expect(player.page.getByLabel("Start position")).toHaveValue(position);
});

test("unknown tables and addresses say so", async ({ visit }) => {
  const visitor = await visit("/t/000000000000");
  await expect(visitor.status).toHaveText("No such table");
  await visitor.page.goto("/nowhere");
  await expect(visitor.status).toHaveText("Nothing here");
});

test("the watch screen follows a game to its result, and filters by game", async ({
  visit,
  server,
}) => {
  const { table, white, black, move } = await startChess(server);
  const watcher = await visit("/watch");
  const tile = watcher.page.locator(`.live-table:has(a[href="/t/${table}"])`);
  await expect(tile).toContainText("White to move");
  await watcher.choose("Game", "Cube chess");
  await expect(tile).toHaveCount(0);
  await watcher.choose("Game", "Chess");

  await move(white, "e4");
  await expect(tile.locator('[data-cell="28"]')).toBeVisible();
  await move(black, "e5");
  await black.do("table.resign", { table });
  await expect(tile).toContainText("White wins");
  await tile.getByRole("link", { name: "Replay" }).click();
  await expect(watcher.moves.first()).toHaveText("e4");
});
