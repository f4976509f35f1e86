import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { root, temporaryFolder } from "../server/support/server.ts";
import { expectAccessible } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { StudioPage } from "./studio_page.ts";

/** With tables of its own making, as the browser's are. */
function nativeShorter(size: number, seed: number): string[] {
  const cache = temporaryFolder();
  const rubik = (...words: string[]) =>
    execFileSync(join(root, "build/bin/sixfold"), ["rubik", ...words], {
      encoding: "utf8",
      env: { ...process.env, SIXFOLD_CACHE: cache },
      stdio: "pipe",
    }).trim();
  try {
    return rubik("solve", rubik("random", `${size}`, "--seed", `${seed}`), "--shorter").split(" ");
  } finally {
    rmSync(cache, { recursive: true });
  }
}

test("a 5x5's shorter solution is offered beside the first, and is the native one", async ({
  visit,
}) => {
  test.slow();
  const studio = new StudioPage(await visit("/studio", { webgl: false }));
  await studio.random(5, 1);
  await studio.solve();
  await expect(studio.button("Stop")).toBeVisible();
  await studio.moves.nth(4).click();
  const first = await studio.moves.allTextContents();
  const place = await studio.moves.nth(4).boundingBox();

  await studio.waitForShorter();
  await expect(studio.position).toHaveValue("5");
  expect(await studio.moves.nth(4).boundingBox()).toEqual(place);
  await expectAccessible(studio.page);

  await studio.page.reload();
  await studio.button("Show it").dblclick();
  await expect(studio.moves).toHaveText(nativeShorter(5, 1));
  await expect(studio.position).toHaveValue("0");
  await studio.page.keyboard.press("Control+z");
  await expect(studio.moves).toHaveText(first);
  await expect(studio.position).toHaveValue("5");

  await studio.button("Show it").click();
  await studio.playToTheEnd();
});
