import { FIRST_GAME_GOAL } from "../../web/src/screens/home/first_game.ts";
import { expect, test } from "./fixtures.ts";
import { connect } from "./stage.ts";

test.use({ outage: true });

test("a newcomer gets the first game, then the full one, and can still reach both", async ({
  visit,
  server,
}) => {
  const player = await visit("/", { webgl: false });
  const witness = await connect(server);
  const terms = async () => {
    await player.awaitTurn();
    const table = (await player.tableLink()).split("/").at(-1) ?? "";
    await witness.watch(table);
    await expect.poll(() => witness.log(table).length).toBeGreaterThan(0);
    return witness.log(table)[0];
  };
  const first = { rules: "classic/2", sides: "135", goal: FIRST_GAME_GOAL, clock: null };
  const full = { sides: "123456", clock: { initial_ms: 180_000, increment_ms: 5000 } };
  const press = async (name: string) => {
    await player.follow("/");
    await player.region("Cube chess").getByRole("button", { name }).click();
  };

  await press("Skip to all six sides");
  expect(await terms()).toMatchObject(full);
  await press("Play your first game");
  expect(await terms()).toMatchObject(first);
  await player.click("d4.L1", "d5.L3");
  await expect(player.moves).toHaveCount(3);
  await player.confirm("Resign");
  await player.button("Play again").click();
  expect(await terms()).toMatchObject(first);
  await player.page.goBack();
  await player.button("Play the full game").click();
  expect(await terms()).toMatchObject(full);

  await player.page.reload();
  await press("Play the AI");
  expect(await terms()).toMatchObject(full);
  await press("Play the short game");
  expect(await terms()).toMatchObject(first);
});

test("without the server, the first game is played in the browser", async ({ visit, server }) => {
  const player = await visit("/local?rules=classic&sides=14&seats=ai1,me", { webgl: false });
  // That game has fetched all the code that the next one needs.
  await player.awaitTurn();
  await player.follow("/");
  await server.stop();
  await expect(player.page.getByText("The server cannot be reached.")).toBeVisible();
  await player.button("Play your first game").click();
  await player.awaitTurn();
  const id = new URL(player.page.url()).searchParams.get("game");
  const stored = await player.page.evaluate((key) => localStorage[key], `sixfold.local-game.${id}`);
  expect(JSON.parse(stored)).toMatchObject({
    setup: { sides: "135", goal: FIRST_GAME_GOAL },
    seats: ["me", expect.stringMatching(/^ai[12]$/), expect.stringMatching(/^ai[12]$/)],
  });
  await server.start();
});
