import { RELEASED_STORAGE } from "../web/released_storage.ts";
import { expect, test } from "./fixtures.ts";
import { connect } from "./stage.ts";
import { PASSWORD } from "./visitor.ts";

const CLASSIC = "Classic Six-Side (version 1)";

test("what the last release left in a browser opens as it was", async ({ visit, server }) => {
  const storageState = {
    cookies: [],
    origins: [{ origin: server.url, localStorage: RELEASED_STORAGE }],
  };
  const player = await visit("/", { webgl: false, storageState });
  const { page } = player;
  await expect(page.locator("html")).toHaveAttribute("data-theme", "neon");
  await expect(page.getByLabel("AI level")).toHaveValue("6");

  await player.follow("/local");
  const games = player.region("Your games").getByRole("listitem");
  await expect(games.filter({ hasText: "Rubik Convergence (version 1)" })).toContainText("Round 3");
  await games.filter({ hasText: CLASSIC }).getByRole("link", { name: "Continue" }).click();
  await expect(page.getByText(CLASSIC).first()).toBeVisible();
  await expect(player.seat("North")).toContainText("Out");
  await expect(player.seat("White")).toContainText("20");
  await player.move("b4.L5", "c4.L5");
  await expect(player.moves).toHaveCount(2);

  await player.follow("/analysis");
  await expect(page.getByText("My old study").first()).toBeVisible();

  // The steps on the new laws are all that is left to solve.
  await player.follow("/learn");
  await expect(player.status).toHaveText("The core scores");
  await expect(page.getByRole("link", { name: /, solved$/ })).toHaveCount(9);
});

test("tables, results and ratings of version 1 are named so, and count as cube chess", async ({
  visit,
  server,
}) => {
  const [ada, ben] = [await connect(server), await connect(server)];
  for (const [player, name] of [
    [ada, "Ada"],
    [ben, "Ben"],
  ] as const) {
    const body = JSON.stringify({ name, password: PASSWORD });
    const headers = { cookie: player.cookie, "Content-Type": "application/json" };
    const answer = await fetch(`${server.url}/api/v1/register`, { method: "POST", headers, body });
    expect(answer.ok).toBe(true);
    player.cookie = answer.headers.getSetCookie()[0]?.split(";")[0] ?? player.cookie;
    await player.connect();
  }
  const clock = { initial_ms: 600_000, increment_ms: 0 };
  const table = await ada.create({ rules: "classic/1", sides: "14", clock, rated: true });
  const reader = await visit("/lobby?game=cube", { webgl: false });
  await expect(reader.link(CLASSIC)).toBeVisible();

  await ben.join(table);
  for (const [player, turn, action] of [
    [ada, 1, "c31c32"],
    [ben, 4, "c38c37"],
  ] as const) {
    await expect.poll(() => player.last("table.update")?.turn).toBe(turn);
    await player.do("table.act", { table, seq: player.log(table).length, action });
  }
  await ben.do("table.resign", { table });
  await expect(async () => {
    await reader.page.goto("/leaderboards?game=cube");
    await expect(reader.region(`${CLASSIC} · Rapid`)).toContainText("Ada", { timeout: 3000 });
  }).toPass();
  await reader.link("Ada").click();
  await expect(reader.region("Ratings")).toContainText(CLASSIC);
  await expect(reader.region("Games")).toContainText(`${CLASSIC} against Ben`);
});

test("an address that asks for version 1 at a new table says what it offers instead", async ({
  visit,
}) => {
  const player = await visit("/new?rules=hodge/1", { webgl: false });
  await expect(player.page.getByText("(version 1) is not offered for new tables")).toBeVisible();
  await expect(player.page.getByRole("radio", { name: /^Hodge/ })).toBeChecked();
  await player.submitTable();
  await player.awaitTurn();
});

test("a version 1 table is titled so, and is played again under its own laws", async ({
  visit,
  server,
}) => {
  const host = await connect(server);
  const seats = [{ side: 4, occupant: "ai", level: 1 }];
  const table = await host.create({ rules: "classic/1", sides: "14", seats });
  const player = await visit(`/t/${table}`, { webgl: false });
  await expect(player.status).toHaveText(CLASSIC);
  await player.button("Take a seat").click();
  await player.click("c3.L1", "c3.L2");
  await expect(player.moves).toHaveCount(2);
  await player.confirm("Resign");
  await player.button("Play again").click();
  await expect(player.page).not.toHaveURL(new RegExp(table));
  await player.awaitTurn();
  await expect(player.page.getByText(CLASSIC).first()).toBeVisible();
});
