import type { CDPSession, Page } from "@playwright/test";
import { expect, test } from "../browser/fixtures.ts";
import { typeMove } from "../browser/hands.ts";
import { Probe } from "../browser/scene_probe.ts";
import type { Visitor } from "../browser/visitor.ts";
import { weighHeap } from "./heap.ts";

declare global {
  interface Window {
    wasmBytes(): number;
  }
}

/** Each is played against the AI, with moves that no reply can forbid, and then resigned. */
const GAMES = [
  { address: "/new?rules=chess", moves: ["a3", "h3"] },
  { address: "/new?rules=asgard", moves: ["c31c33"] },
  { address: "/local?rules=chess&seats=me,ai1", moves: ["a3", "h3"] },
  { address: "/local?rules=hodge&seats=me,ai1", moves: ["d41e43"] },
];
const MEASURED_GAMES = 20;

/** Weighings differ by a few KB either way. */
const DATA_SLACK = 1.02;

function watchWasm(): void {
  const memories: WebAssembly.Memory[] = [];
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const made = await instantiate(...args);
    const exported = Object.values(made.instance.exports);
    memories.push(...exported.filter((each) => each instanceof WebAssembly.Memory));
    return made;
  };
  window.wasmBytes = () => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
}

async function playEach(player: Visitor): Promise<void> {
  for (const { address, moves } of GAMES) {
    await player.follow(address);
    if (address.startsWith("/new")) await player.submitTable();
    await player.awaitTurn();
    if (!address.includes("chess")) await expect(player.page.locator("canvas")).toBeVisible();
    for (const move of moves) {
      const played = await player.moves.count();
      await typeMove(player, move);
      await expect.poll(() => player.moves.count()).toBeGreaterThan(played + 1);
      await player.awaitTurn();
    }
    await player.confirm("Resign");
    await expect(player.result).toBeVisible();
    await player.follow("/settings");
    await expect(player.status).toHaveText("Settings");
  }
}

async function weigh(page: Page, devtools: CDPSession, probe: Probe) {
  await expect.poll(() => page.workers()).toEqual([]);
  // What one collection frees in JavaScript lets the next free in the DOM.
  for (let pass = 0; pass < 3; pass++) await devtools.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  // The graph of latency gains a bar with each ping, up to 30.
  const bars = await page.locator(".latency-bars span").count();
  return {
    ...(await weighHeap(devtools)),
    nodes: nodes - bars,
    listeners: jsEventListeners,
    wasmKB: Math.round((await page.evaluate(() => window.wasmBytes())) / 1000),
    contexts: (await probe.read()).contextsKept,
  };
}

test("memory does not grow over 20 games in one page", async ({ visit }) => {
  const player = await visit("/", { viewport: { width: 1000, height: 600 } });
  const { page } = player;
  const probe = await Probe.on(page);
  await page.evaluate(watchWasm);
  const devtools = await page.context().newCDPSession(page);
  const playAndWeigh = async (games: number) => {
    await playEach(player);
    const weight = await weigh(page, devtools, probe);
    console.log(`After ${games} games:`, JSON.stringify(weight));
    return weight;
  };

  // These load the code and fill the caches.
  const first = await playAndWeigh(GAMES.length);
  let last = first;
  for (let played = GAMES.length; played <= MEASURED_GAMES; played += GAMES.length) {
    last = await playAndWeigh(GAMES.length + played);
  }

  expect(first.wasmKB).toBeGreaterThan(0);
  expect((await probe.read()).contextsMade).toBeGreaterThan(0);
  expect.soft(last.dataKB).toBeLessThan(first.dataKB * DATA_SLACK);
  for (const count of ["nodes", "listeners", "wasmKB", "contexts"] as const) {
    expect.soft(last[count], count).toBeLessThanOrEqual(first[count]);
  }
});
