import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { root } from "../server/support/server.ts";
import { expectAccessible, expectNoSidewaysScroll } from "./axe.ts";
import { expect, test } from "./fixtures.ts";

const perfs = { blitz: { rating: 1820, games: 2 } };
const USER = { username: "Ann", profile: { realName: "<b>Ann</b> Ång" }, perfs };

function game(id: string, white: string, black: string, moves: string): string {
  const pgn = `[White "${white}"]\n[Black "${black}"]\n[Termination "${white} won"]\n\n${moves} 1-0`;
  return JSON.stringify({ id, createdAt: Date.UTC(2024, 0, 1), pgn });
}

test("a player's games from another site open with their profile, from their side", async ({
  visit,
}, info) => {
  const analyst = await visit("/analysis", { viewport: { width: 360, height: 740 } });
  const { page } = analyst;
  await page.getByLabel("Run the engine").uncheck();
  await analyst.button("Import").click();
  await page.getByText("Games from Lichess or Chess.com").click();
  await page.getByLabel("Player").fill("Ann");
  await expect(page.getByLabel("Command")).toHaveValue("sixfold-bridge import lichess Ann");
  await expectAccessible(page);

  const games = [game("a", "Ann", "Bob", "1. e4"), game("b", "Cy", "ann", "1. d4 f5")].join("\n");
  const site = createServer(({ url }, response) =>
    response.end(url === "/api/user/Ann" ? JSON.stringify(USER) : games),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  const file = info.outputPath("games.pgn");
  const args = ["import", "lichess", "Ann", "--url", url, "--output", file];
  await promisify(execFile)(join(root, "build/bin/sixfold-bridge"), args).finally(() =>
    site.close(),
  );

  const chooser = page.waitForEvent("filechooser");
  await analyst.button("Choose a file").click();
  await (await chooser).setFiles(file);
  await expect(analyst.region("Profile")).toContainText("Ann <b>Ann</b> Ång · Lichess");
  await expect(analyst.region("Profile")).toContainText("blitz 1820");
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await page.getByLabel("Search the games").fill("won");
  await expect(page.locator(".game-list li")).toHaveText([/^Ann – Bob/]);
  await page.getByLabel("Search the games").fill("lost");
  await expect(page.locator(".game-list li")).toHaveText([/^Cy – ann/]);
  await analyst.button(/^Cy/).click();
  await expect(analyst.moves).toHaveText(["d4", "f5"]);
  await expect(page).toHaveURL(/view=black/);
});
