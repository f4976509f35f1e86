import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures.ts";
import { connect, finishChess } from "./stage.ts";
import { PASSWORD } from "./visitor.ts";

test.use({ refusals: true });

test("a rated game by quick pairing changes the profiles and the leaderboard", async ({
  visit,
}) => {
  const players = [];
  for (const name of ["Ada", "Bob"]) {
    const player = await visit("/pair?rules=chess");
    await expect(player.page.getByLabel("Rated")).toBeDisabled();
    await player.link("register").click();
    await player.enter("Register", name);
    await player.page.getByLabel("Rated").check();
    await player.page.getByLabel("Fill with AI after").selectOption("10 min");
    await player.button(name === "Ada" ? "3 + 2" : "5 + 3").click();
    await player.button("Cancel").click();
    await player.button("10 + 5").click();
    players.push(player);
  }
  for (const { notices } of players) await expect(notices).toContainText("Aborted unless");
  const [white, black] =
    (await players[0]?.status.innerText()) === "Your turn" ? players : players.toReversed();
  if (!white || !black) throw new Error("nobody was paired");

  await white.click("e2", "e4");
  await black.click("e7", "e5");
  await white.click("g1", "f3");
  await expect(white.seat("White")).toContainText(/Lag refund \d+\sms · quota/);
  await expect(black.button(/Take back|Hint/)).toHaveCount(0);
  await black.confirm("Resign");
  await expect(white.result.getByRole("listitem")).toHaveText([/1662\? \+162/, /1338\? −162/]);

  await white.result.getByRole("link", { name: await black.name.innerText() }).click();
  await expect(white.region("Ratings")).toContainText(/Rapid1338\?/);
  await expect(white.region("Games")).toContainText(`against ${await white.name.innerText()}`);
  await white.link("Replay").click();
  await white.button("Previous position").click();
  await white.button("Previous position").click();
  await expect(white.cell("g1")).toHaveAccessibleName("g1, White knight");

  await black.link("Leaderboards").click();
  await expect(black.page.locator(".rows li")).toHaveText([/1662/, /You.*1338/]);
});

test("an account is managed from its page, from registering to deleting", async ({ visit }) => {
  const user = await visit("/register?back=/account");
  const { page } = user;
  await user.enter("Register", "Cleo");
  await page.getByLabel("What it is for").fill("<i>bot</i>");
  await page.getByLabel("Read your private data").check();
  await user.button("Make a token").click();
  await expect(page.getByLabel("Shown only this once")).toHaveValue(/.{20}/);
  await expect(user.region("API tokens")).toContainText("<i>bot</i>");
  await user.button("Revoke").click();
  await expect(user.region("API tokens")).toContainText("You have no tokens");

  const download = page.waitForEvent("download");
  await user.link("Export").click();
  expect(JSON.parse(await readFile(await (await download).path(), "utf8")).account.name).toBe(
    "Cleo",
  );

  await page.getByLabel("Present password").fill(PASSWORD);
  await page.getByLabel("New password").fill("battery staple");
  await user.button("Change password").click();
  await expect(page.getByText("Your password is changed")).toBeVisible();

  await user.confirm("Log out everywhere");
  await user.link("Log in").click();
  await user.enter("Log in", "cleo");
  await expect(page.getByRole("alert")).toContainText(/password/);
  await user.enter("Log in", "cleo", "battery staple");
  await user.link("Cleo").click();

  await user.button("Delete account").click();
  await page.getByRole("dialog").getByLabel("Password").fill("battery staple");
  await page.keyboard.press("Enter");
  await expect(user.link("Log in")).toBeVisible();
  await page.goto("/p/Cleo");
  await expect(user.status).toHaveText("No such player");
});

test("every open page stays logged in through a change of password", async ({ visit }) => {
  const user = await visit("/register?back=/account");
  await user.enter("Register", "Taher");
  await expect(user.status).toHaveText("Taher");
  const { page } = user;
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await expect(tab.getByLabel("Present password")).toBeVisible();
  const greetings = [page, tab].map(async (each) => {
    const socket = await each.waitForEvent("websocket");
    return JSON.parse(String((await socket.waitForEvent("framereceived")).payload));
  });

  await page.getByLabel("Present password").fill(PASSWORD);
  await page.getByLabel("New password").fill("battery staple");
  await user.button("Change password").click();
  for (const hello of await Promise.all(greetings)) expect(hello.account.name).toBe("Taher");
  await expect(page.getByText("Your password is changed")).toBeVisible();
});

test("a browser whose login has ended is told, also if it was away", async ({ visit }) => {
  const home = await visit("/register?back=/account");
  await home.enter("Register", "Dora");
  await expect(home.status).toHaveText("Dora");
  const [open, away] = [await visit("/login"), await visit("/login")];
  for (const each of [open, away]) {
    await each.enter("Log in", "Dora");
    await expect(each.name).toContainText("Dora");
  }
  await away.page.goto("about:blank");

  await home.confirm("Log out everywhere");
  await away.page.goto("/");
  for (const { page } of [home, open, away]) {
    await expect(page.getByRole("alert")).toContainText("You are logged out");
  }
  await open.link("Log in again").click();
  await open.enter("Log in", "Dora");
  await expect(open.name).toContainText("Dora");
  await expect(open.page.getByRole("alert")).toHaveCount(0);
});

test("a profile says why it counts games that it does not show", async ({ visit, server }) => {
  const [white, black] = [await connect(server), await connect(server)];
  await finishChess(server, [white, black], { listed: false });
  const stranger = await visit(`/p/${white.account.id}`);
  await expect(stranger.region("Games")).toContainText("1 game at an unlisted table is shown only");
  await expect(stranger.region("Games")).not.toContainText("No finished games");
});

test("a guest logs in during a game, and plays on under the account's name", async ({
  visit,
  server,
}) => {
  const home = await visit("/register");
  await home.enter("Register", "Edith");
  await expect(home.name).toContainText("Edith");
  const rival = await connect(server);
  const table = await rival.create({ rules: "chess", seats: [{ side: 2, occupant: "me" }] });
  const guest = await visit(`/t/${table}`);
  await guest.button("Take a seat").click();
  await guest.click("e2", "e4");
  await guest.say("one moment");
  const watcher = await visit(`/t/${table}`);
  await expect(watcher.seat("White")).toContainText(await guest.name.innerText());

  await guest.link("Log in").click();
  await expect(guest.page.getByLabel(/Keep the games of/)).toBeChecked();
  await expect(guest.page.getByText(/has 1.live table/)).toBeVisible();
  await guest.enter("Log in", "Edith");
  await expect(watcher.seat("White")).toContainText("Edith");
  await rival.do("table.act", { table, seq: rival.log(table).length, action: "e5" });
  await guest.click("g1", "f3");
  await expect(guest.page.locator(".chat-line")).toContainText("Edith one moment");

  await guest.link("Edith").first().click();
  await guest.button("Delete account").click();
  await guest.link("your table of Chess").click();
  await expect(guest.seat("White")).toContainText("You");
});
