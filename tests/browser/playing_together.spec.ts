import { expect, test } from "./fixtures.ts";

test("a challenge leads to a game with chat, offers, a watcher and a rematch", async ({
  visit,
}) => {
  const black = await visit("/account");
  await black.link("Your profile and games").click();
  await expect(black.region("Games")).toContainText("No finished games yet");
  const white = await visit(black.page.url());
  await white.link("Challenge").click();
  await white.page.getByLabel("Wait until everyone is ready").check();
  await white.submitTable();
  await black.button(/1\schallenge/).click();
  await black.button("Accept").click();
  await black.button("I am ready").click();
  await white.button("I am ready").click();

  await white.click("e2", "e4");
  await black.click("e7", "e5");
  await black.button("Take back").click();
  await white.button("Accept").click();
  await expect(white.moves).toHaveText(["e4"]);
  await black.click("c7", "c5");

  const watcher = await visit(await white.tableLink());
  await expect(white.page.getByText("1 watching")).toBeVisible();
  await watcher.say("a spectator's remark");
  const markup = '<img src=x onerror="alert(1)"> <b>hi</b>';
  await white.say(markup);
  await expect(black.chat).toHaveText([markup]);

  await black.button(/Mute, block or report/).click();
  await black.button("Report").last().click();
  await black.page.getByLabel("What happened?").fill("Markup in the chat");
  await black.button("Send the report").click();
  await expect(black.page.getByText("Sent to whoever")).toBeVisible();
  await black.button(/^Mute$/).click();
  await expect(black.button("Unmute")).toBeVisible();
  await black.button("Close").click();
  await white.say("unheard");
  await black.say("quiet at last");
  await expect(black.chat).toHaveText(["quiet at last"]);
  await expect(watcher.chat).toHaveText(["a spectator's remark"]);

  await black.page.getByTitle("Your account").click();
  await expect(black.button("Unmute")).toBeVisible();
  await expect(white.notices).toContainText("Black is away, and the AI stands in");
  await black.link("Your game").click();
  await expect(white.notices).toBeHidden();

  await white.button("Offer a draw").click();
  await black.button("Decline").click();
  await expect(white.notices).toContainText("Black called the offer off");
  await white.button("Offer a draw").click();
  await black.button("Accept").click();
  await expect(watcher.result).toContainText("By agreement");

  await white.button("Rematch").click();
  await expect(black.result).toContainText("wants a rematch");
  await black.button("Join the rematch").click();
  await black.awaitTurn();
  await black.button("Abort").click();
  await expect(white.result).toContainText("Game aborted");
});

test("a group shows its boards live, with one chat and joint standings", async ({ visit }) => {
  const host = await visit("/groups");
  await host.page.getByLabel("Name").fill("Friday <club>");
  await host.button("Make the group").click();
  await host.button("Add a table").click();
  await host.link("Open a new table").click();
  await host.choose("Clock", "Days per move");
  await host.submitTable();
  await host.button("Add a table").click();
  await host.link("Open a new table").click();
  await host.page.getByLabel("Rules").getByRole("radio", { name: /Hodge/i }).check();
  await host.submitTable({ seats: { East: "Open" } });
  await expect(host.status).toHaveText("Friday <club>");

  const visitor = await visit(host.page.url());
  await expect(visitor.region("Table 2")).toContainText("Waiting for players");
  await expect(visitor.region("Table 1")).toContainText(/[23]d \d+h/);
  await host.say("welcome");
  await expect(visitor.chat).toHaveText(["welcome"]);

  const e4 = visitor.region("Table 1").locator('[data-cell="28"] svg');
  await expect(e4).toHaveCount(0);
  await host.link("Go to table 1").click();
  await host.click("e2", "e4");
  await expect(e4).toBeVisible();
  await host.confirm("Resign");
  await expect(visitor.region("Table 1")).toContainText("Black wins");
  await expect(visitor.region("Standings")).toContainText(await host.name.innerText());

  await host.page.goBack();
  await expect(host.region("Table 1")).toContainText("Black wins");
  await host.region("Table 1").getByTitle("Take out of the group").click();
  await host.button("Keep its points").click();
  await expect(host.region("Table 2")).toHaveCount(0);
  await expect(host.region("Standings")).toContainText("1 game");
});

test("someone who seeks alone gets the AI after the wait", async ({ visit }) => {
  const player = await visit("/pair?rules=chess");
  await player.page.getByLabel("Fill with AI after").selectOption("5 s");
  await player.button("30 + 20").click();
  await player.awaitTurn();
  await expect(player.page.locator(".seat", { hasText: "AI level" })).toBeVisible();
  await player.button("Abort").click();
  await expect(player.result).toContainText("Game aborted");
});
