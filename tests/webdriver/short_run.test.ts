import { join } from "node:path";
import { Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, password } from "../server/support/caller.ts";
import { root, Server } from "../server/support/server.ts";
import { BROWSERS, isInstalled, launch } from "./browsers.ts";
import { button, cell, css, Tab } from "./tab.ts";

const STATUS = css("h1");
const MOVES = css("[aria-label=Moves] button");

const server = new Server(["--web", join(root, "build/web")]);
beforeAll(() => server.start());
afterAll(() => server.remove());

async function logIn(tab: Tab): Promise<void> {
  const name = tab.browserName;
  await new Caller(server).register(name);
  await tab.open(`${server.tlsUrl}/login`);
  await tab.type(css("[name=name]"), name);
  await tab.type(css("[name=password]"), password + Key.ENTER);
  await tab.expectText(css(".account")).toBe(name);
  await tab.expectText(STATUS).not.toMatch("Log in");
}

async function startGame(tab: Tab, rules: string): Promise<void> {
  await tab.open(`${server.tlsUrl}/new?rules=${rules}`);
  await tab.click(button("Start the game"));
  await tab.expectText(STATUS).toMatch(/^Your turn/);
}

async function playChess(tab: Tab): Promise<void> {
  await startGame(tab, "chess");
  await tab.click(cell("e2"));
  await tab.click(cell("e4"));
  await tab.expectText(MOVES).toMatch(/^e4\n.+$/);
  await tab.expectText(STATUS).toMatch(/^Your turn/);
  await tab.drag(cell("g1"), cell("f3"));
  await tab.expectText(MOVES).toMatch(/^e4\n.+\nNf3\n.+$/);
}

async function playCube(tab: Tab): Promise<void> {
  await startGame(tab, "classic");
  await tab.click(cell("d4.L1"));
  await tab.click(cell("e4.L3"));
  await tab.expectText(MOVES).toMatch(/^Nd4.L1-e4.L3\n/);
  await tab.expectText(STATUS).toMatch(/^Your turn/);
}

async function solveCube(tab: Tab): Promise<void> {
  const state = css("[aria-label=State]");
  await tab.open(`${server.tlsUrl}/studio#size=3&moves=R+U+F2+L'+D+B`);
  await tab.click(button("Solve"));
  await tab.expectText(css("main")).toMatch("Verified");
  await tab.expectText(state).not.toBe("Solved");
  await tab.click(css("[aria-label='Play the moves']"));
  await tab.expectText(state).toBe("Solved");
}

async function analyse(tab: Tab): Promise<void> {
  await tab.open(`${server.tlsUrl}/analysis?moves=e4+c5`);
  await tab.expectText(css(".opening-name")).toMatch("Sicilian");
  await tab.expectText(css("[aria-label=Engine] li")).toMatch(/\d\.\d\d/);
}

/** WebKit is apt to stretch these over the whole window. */
async function openOverlays(tab: Tab): Promise<void> {
  await tab.open(`${server.tlsUrl}/studio`);
  await tab.click(css(".menu-button"));
  await expect.poll(() => tab.spareHeight(".menu")).toBe(0);
  await tab.click(css(".menu-button"));
  await tab.click(button("Save"));
  await expect.poll(() => tab.spareHeight("dialog[open]"), { timeout: 30_000 }).toBe(0);
}

for (const browser of BROWSERS) {
  const title = `${browser.name} logs in, plays chess and the cube over WSS, and solves a cube`;
  test.skipIf(!isInstalled(browser) && process.env.CI !== "true")(
    title,
    async () => {
      expect(isInstalled(browser), "it needs the browser, its driver and Xvfb").toBe(true);
      const tab = new Tab(await launch(browser), browser.name);
      const steps = { logIn, playChess, playCube, solveCube, analyse, openOverlays };
      for (const [name, step] of Object.entries(steps)) {
        try {
          await step(tab);
        } finally {
          await tab.screenshot(name);
        }
        expect(await tab.errors()).toEqual([]);
      }
    },
    600_000,
  );
}
