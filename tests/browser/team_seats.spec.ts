import { expectFitInEachTheme } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { connect } from "./stage.ts";
import type { Visitor } from "./visitor.ts";

const FLAT = { webgl: false };

const team = ({ page }: Visitor, number: number) =>
  page.getByRole("list", { name: `Team ${number}` });

test("friends sit together by a team link, and their game is listed, watched and recorded by team", async ({
  visit,
}) => {
  const host = await visit("/", FLAT);
  await host.page.getByRole("link", { name: /^Teams/ }).click();
  await expect(team(host, 1).getByRole("listitem")).toHaveText([/White/, /Black/]);
  await host.page.getByLabel("Goal").fill("1");
  await host.choose("Clock", "No clock");
  await expectFitInEachTheme(host.page);
  await host.submitTable({ seats: { Black: "Open", East: "Open" } });
  const teamLink = await host.page.getByLabel("Send this link to your ally").inputValue();
  await expectFitInEachTheme(host.page);
  const hostName = await host.name.innerText();

  const ally = await visit(teamLink, FLAT);
  await ally.button(`Join ${hostName}’s team`).click();
  const allyName = await ally.name.innerText();
  await expect(team(host, 1)).toContainText(allyName);
  const late = await visit(teamLink, FLAT);
  await expect(late.page.getByText("The team that your link names is full.")).toBeVisible();
  await ally.button("Move here").click();
  await expect(team(host, 2)).toContainText(allyName);
  await team(ally, 1).getByRole("button", { name: "Move here" }).click();
  await expect(team(host, 1)).toContainText(allyName);

  await late.follow("/lobby");
  await expect(late.region("Live tables")).toContainText(/· Three pairs · Goal\s1\D/);
  await host.button("Fill the rest with AI").click();
  await late.follow("/watch");
  await host.click("d4.L1", "d5.L3");
  await expect(late.region("Table 1")).toContainText(/Team 1 · 1\spt/);
  await ally.awaitTurn();
  await ally.page.locator(".cell.movable").first().click();
  await ally.targets.first().click();
  await expect(host.result).toBeVisible();

  await host.follow("/account");
  await host.link("Your profile and games").click();
  await expect(host.region("Games")).toContainText(`with ${allyName} against 4 AI`);
});

test("an invitation to an ally's seat is not called a challenge", async ({ visit, server }) => {
  const guest = await visit("/account", FLAT);
  const profile = await guest.link("Your profile and games").getAttribute("href");
  const host = await connect(server);
  const invite = { side: 3, occupant: "invite", account: profile?.split("/").at(-1) };
  const seats = [{ side: 1, occupant: "me" }, invite];
  await host.create({ rules: "classic", sides: "135v246", listed: false, seats });
  await guest.link("Lobby").click();
  await expect(guest.region("Challenges")).toContainText("invites you as an ally");
  await guest.page.getByRole("link", { name: /Three against three/ }).click();
  await guest.button(`Join ${host.account.name}’s team`).click();
  await expect(team(guest, 1)).toContainText("You");
});

test("a party is paired on one team by its link, which outlives a reload", async ({
  visit,
  server,
}) => {
  const host = await visit("/pair?rules=classic&wait=5", FLAT);
  await host.choose("Teams", "Three pairs");
  await host.choose("Join", "With a friend");
  await expectFitInEachTheme(host.page);
  await host.button(/^3 \+ 5.*usual About 30 min/).click();
  const link = await host.page.getByLabel("Send this link to your ally").inputValue();
  await expectFitInEachTheme(host.page);
  await host.page.reload();
  await host.button("Join the team").click();

  const friend = await visit(link, FLAT);
  await expect(friend.page.getByText("Three pairs · 3 min + 5 s · Unrated")).toBeVisible();
  await friend.button("Join the team").click();
  const table = await host.tableLink();
  expect(await friend.tableLink()).toBe(table);
  const witness = await connect(server);
  const id = table.split("/").at(-1) ?? "";
  await witness.watch(id);
  const people = () => witness.log(id).filter(({ occupant }) => occupant?.kind === "person");
  await expect.poll(people).toHaveLength(2);
  const sides = people().map(({ side }) => side);
  expect(["14", "25", "36"]).toContain(sides.sort().join(""));
});

test("a local team game has its teams and goal again after a reload and in a rematch", async ({
  visit,
}) => {
  const player = await visit("/local?rules=classic", FLAT);
  await player.choose("Teams", "Three against three");
  await expect(team(player, 2).getByRole("listitem")).toHaveText([/East/, /Black/, /South/]);
  await player.page.getByText("Goal, round limit and start position").click();
  await player.page.getByLabel("Goal (points)").fill("1");
  await expectFitInEachTheme(player.page);
  await player.button("Start the game").click();
  for (const again of [() => player.page.reload(), () => player.button("Rematch").click()]) {
    await again();
    await player.click("d4.L1", "d5.L3");
    await expect(player.result).toBeVisible();
    await expect(player.moves).toHaveCount(6);
  }
  await player.follow("/local");
  const games = player.region("Your games").getByRole("listitem");
  await expect(games).toHaveText([/Three against three/, /Three against three/]);
});
