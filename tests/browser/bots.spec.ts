import { spawn } from "node:child_process";
import { join } from "node:path";
import { root } from "../server/support/server.ts";
import { expectAccessible } from "./axe.ts";
import { expect, test } from "./fixtures.ts";

test("an account becomes a bot, and a visitor finds it online and plays it", async ({
  visit,
  server,
}) => {
  const author = await visit("/register?back=/account");
  await author.enter("Register", "Robo");
  await author.confirm("Make this account a bot");
  await expect(author.status).toHaveText("Robo Bot");
  await author.page.getByLabel("What it is for").fill("my bot");
  await author.button("Make a token").click();
  await expect(author.region("API tokens")).toContainText("play, chat");
  const token = await author.page.getByLabel("Shown only this once").inputValue();

  const visitor = await visit("/bots", { webgl: false });
  await expect(visitor.region("Online now")).toContainText("No bot is online");
  const bot = spawn(process.execPath, [join(root, "docs/examples/random_bot.mjs"), server.url], {
    env: { ...process.env, SIXFOLD_TOKEN: token },
  });
  try {
    await expect(visitor.region("Online now")).toContainText("Robo Bot");
    await expectAccessible(visitor.page);
    await visitor.link("Challenge Robo").click();
    await visitor.submitTable();
    await visitor.click("e2", "e4");
    await expect(visitor.moves).toHaveCount(2);
    await expect(visitor.seat("Black")).toContainText("Robo Bot");
    await visitor.confirm("Resign");
    await expect(visitor.result).toContainText("resigned");
  } finally {
    bot.kill();
  }

  await visitor.follow("/new?rules=chess&challenge=Robo");
  await visitor.submitTable();
  const id = (await visitor.tableLink()).split("/").at(-1);
  await fetch(`${server.url}/api/challenge/${id}/decline`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: new URLSearchParams({ reason: "tooSlow" }),
  });
  await expect(visitor.page.getByText("declined: the clock is too slow")).toBeVisible();
});
