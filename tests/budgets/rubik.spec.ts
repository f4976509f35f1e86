import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "../browser/fixtures.ts";
import { StudioPage } from "../browser/studio_page.ts";
import { root } from "../server/support/server.ts";

const BUDGET_RATIO = 3;

/** A size, and how many of its random cubes are solved. */
const SAMPLES = [
  [3, 21],
  [4, 5],
  [5, 5],
  [11, 3],
  [32, 1],
] as const;

function nativeMedianMs(size: number, cubes: number, ...options: string[]): number {
  const words = [
    "bench",
    "rubik",
    "--csv",
    "--no-cache",
    "--size",
    `${size}`,
    "--cubes",
    `${cubes}`,
    ...options,
  ];
  const output = execFileSync(join(root, "build/bin/sixfold"), words, { encoding: "utf8" });
  const [names = [], values = []] = output.split("\n").map((line) => line.split(","));
  return Number(values[names.indexOf("median_ms")]);
}

/** The page rounds its times, so they are read from the workers' messages. */
function solutionTimes(page: Page) {
  return page.evaluateHandle(() => {
    const times: number[] = [];
    window.Worker = class extends Worker {
      constructor(address: string | URL, options?: WorkerOptions) {
        super(address, options);
        this.addEventListener(
          "message",
          ({ data }) => data.solution && times.push(data.solution.timeMs),
        );
      }
    };
    return times;
  });
}

function compare(what: string, browser: number, native: number): void {
  console.log(`${what}: ${browser.toFixed(1)} ms in the browser, ${native.toFixed(1)} ms natively`);
  expect.soft(browser / native).toBeLessThan(BUDGET_RATIO);
}

test("the browser solves within 3 times the native time", async ({ visit }) => {
  test.slow();
  const studio = new StudioPage(await visit("/studio", { webgl: false }));
  const heard = await solutionTimes(studio.page);
  for (const [size, cubes] of SAMPLES) {
    for (let seed = 0; seed < cubes; seed++) {
      await studio.random(size, seed);
      await studio.solve();
      if (size >= 5) await studio.button("Stop").click();
    }
    const times = (await heard.jsonValue()).slice(-cubes).sort((one, other) => one - other);
    const browser = times[(cubes - 1) / 2] ?? NaN;
    compare(`${size}x${size}, median of ${cubes}`, browser, nativeMedianMs(size, cubes));
  }
});

test("the browser finds a shorter solution within 3 times the native time", async ({ visit }) => {
  test.slow();
  const studio = new StudioPage(await visit("/studio", { webgl: false }));
  const heard = await solutionTimes(studio.page);
  for (const size of [5, 6, 7, 32]) {
    await studio.random(size, 0);
    await studio.solve();
    await studio.waitForShorter();
    const [first = NaN, shorter = NaN] = (await heard.jsonValue()).slice(-2);
    compare(`${size}x${size}, shorter`, first + shorter, nativeMedianMs(size, 1, "--shorter"));
  }
});
