import { execFile } from "node:child_process";
import { cpSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { root, Server, temporaryFolder } from "../server/support/server.ts";
import { test as base, expect } from "./fixtures.ts";

const test = base.extend<{ web: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this.
  async web({}, use) {
    const folder = temporaryFolder();
    const web = join(folder, "web");
    const build = ["run", "build", "--", "--mode", "provisional", "--outDir", web];
    await promisify(execFile)("npm", build, { cwd: join(root, "web") });
    await use(web);
    rmSync(folder, { recursive: true });
  },
  async server({ web }, use) {
    const server = await new Server(["--web", web]).start();
    await use(server);
    await server.remove();
  },
});

test.use({ foreseen: /still being built/ });

test("a first start plays, says what is still being built, and offers it when it is", async ({
  visit,
  web,
}) => {
  const player = await visit("/local?rules=chess&seats=me,me", { webgl: false });
  const { page } = player;
  await expect(page.getByText("You can play now")).toBeVisible();
  await player.move("e2", "e4");
  await expect(player.moves).toHaveText(["e4"]);
  await page.goto("/studio");
  await expect(page.getByText("this part of Sixfold is still being built")).toBeVisible();

  cpSync(join(root, "build/web"), `${web}.next`, { recursive: true });
  rmSync(web, { recursive: true });
  renameSync(`${web}.next`, web);
  const offer = page.getByRole("status").filter({ hasText: "are ready" });
  await offer.getByRole("button", { name: "Reload" }).click();
  await expect(player.button("Scramble")).toBeVisible();
  await expect(page.getByText("still being built")).toBeHidden();
});
