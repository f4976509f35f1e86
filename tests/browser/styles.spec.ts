import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { root } from "../server/support/server.ts";
import { expect, test } from "./fixtures.ts";

/** Loads the style sheets that the page lacks, and names the elements whose size that changes. */
function resizedByOtherScreens(page: Page): Promise<string[]> {
  const sheets = readdirSync(join(root, "build/web/assets")).filter((name) => /\.css$/.test(name));
  return page.evaluate(async (names) => {
    const others = names
      .filter((name) => !document.querySelector(`link[href$="${name}"]`))
      .map((name) => Object.assign(document.createElement("link"), { href: `/assets/${name}` }));
    for (const link of others) Object.assign(link, { rel: "stylesheet", media: "not all" });
    const loaded = others.map((link) => new Promise((done) => link.addEventListener("load", done)));
    document.head.append(...others);
    await Promise.all(loaded);

    // Nothing is awaited from here on, so only the sheets can change the page.
    const all = [...document.querySelectorAll<HTMLElement>("main [class]")];
    // What a closed `details` holds is laid out late, so its size means nothing.
    const elements = all.filter((each) => !each.parentElement?.closest("details:not([open])"));
    const sizes = () => elements.map((each) => `${each.offsetWidth} ${each.offsetHeight}`);
    const before = sizes();
    for (const link of others) link.media = "all";
    const after = sizes();
    return elements.filter((_, at) => before[at] !== after[at]).map(({ className }) => className);
  }, sheets);
}

test("a screen looks the same whichever screens were visited before it", async ({ visit }) => {
  const visitor = await visit("/studio", { webgl: false });
  const { page } = visitor;
  await visitor.button("Enter a cube").click();
  await expect(page.locator(".face-grid")).toBeVisible();
  expect.soft(await resizedByOtherScreens(page), "entering a cube").toEqual([]);

  const screens = {
    "/": ".game-card",
    "/studio": ".turn-pad",
    "/new": ".seat-plan",
    "/pair": ".clocks",
    "/settings": ".theme-picker",
    "/learn": ".cell",
    "/editor": ".cell",
    "/analysis": ".cell",
    "/local": ".rules-choice",
    "/local?rules=chess&seats=me,me": ".cell",
    "/local?rules=asgard&seats=me,me,me,me,me,me": ".cell",
  };
  for (const [address, loaded] of Object.entries(screens)) {
    await page.goto(address);
    await expect(page.locator(loaded).first()).toBeVisible();
    expect.soft(await resizedByOtherScreens(page), address).toEqual([]);
  }
});
