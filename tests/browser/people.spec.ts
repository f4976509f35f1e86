import { expect, test } from "./fixtures.ts";
import { connect, finishChess } from "./stage.ts";

test.use({ refusals: true });

test("a declined challenge closes its table, and a blocked player cannot send another", async ({
  visit,
}) => {
  const rival = await visit("/account");
  await rival.link("Your profile and games").click();
  await expect(rival.page).toHaveURL(/\/p\//);
  const profile = rival.page.url();
  const pest = await visit(profile);
  const challenge = async () => {
    await pest.link("Challenge").click();
    await pest.submitTable();
  };
  await challenge();
  await rival.link("Lobby").click();
  await rival.region("Challenges").locator(".player-link").click();
  await rival.button(/1\schallenge/).click();
  await rival.button("Decline").click();
  await expect(pest.page.getByText("The challenge was declined")).toBeVisible();

  await rival.button("Mute, block or report").click();
  await rival.button(/^Block$/).dblclick({ delay: 80 });
  await expect(rival.button("Unblock")).toBeVisible();
  await expect(rival.button("Muted")).toBeDisabled();
  await rival.page.keyboard.press("Escape");
  await pest.page.goto(profile);
  await challenge();
  await expect(pest.page.getByRole("alert")).toHaveText("that player cannot be invited");

  await rival.page.getByTitle("Your account").click();
  await rival.button("Unblock").click();
  await expect(rival.region("Muted and blocked")).toContainText("Nobody");
  await pest.submitTable();
  await expect(rival.button(/1\schallenge/)).toBeVisible();
});

test("a long history has pages, and Back returns to the place where one was left", async ({
  visit,
  server,
}) => {
  const players = [await connect(server), await connect(server)];
  const oldest = await finishChess(server, players);
  for (let game = 0; game < 20; game++) await finishChess(server, players);
  const reader = await visit(`/p/${players[0]?.account.id}`);
  const { page } = reader;
  await expect(reader.link("Replay")).toHaveCount(20);
  await reader.link("Older").scrollIntoViewIfNeeded();
  const scrolled = () => page.evaluate(() => scrollY);
  const left = await scrolled();
  expect(left).toBeGreaterThan(0);

  await reader.link("Older").click();
  await expect(reader.link("Replay")).toHaveCount(1);
  await expect(reader.link("Replay")).toHaveAttribute("href", `/t/${oldest}`);
  await expect(reader.link("Older")).toHaveCount(0);
  expect(await scrolled()).toBe(0);
  await page.goBack();
  await expect(reader.link("Replay")).toHaveCount(20);
  await expect.poll(scrolled).toBe(left);
});

test("a host takes a table out of a group and deletes the group, and the table stays", async ({
  visit,
}) => {
  const host = await visit("/groups");
  await host.page.getByLabel("Name").fill("Short-lived");
  await host.button("Make the group").click();
  await host.button("Add a table").click();
  const group = host.page.url();
  await host.link("Open a new table").click();
  await host.submitTable({ seats: { Black: "Open" } });
  await host.button("Take out of the group").click();
  await expect(host.page.getByText("No tables yet")).toBeVisible();

  await host.button("Add a table").click();
  await host.button(/^Link$/).click();
  await expect(host.region("Table 1")).toContainText("Waiting for players");
  await host.confirm("Delete group");
  await expect(host.region("Your groups")).toContainText("You host no group yet");
  await host.link("Lobby").click();
  await expect(host.region("Your tables").getByRole("listitem")).toHaveCount(1);
  await host.page.goto(group);
  await expect(host.status).toHaveText("No such group");
});
