import { execFileSync } from "node:child_process";
import { join } from "node:path";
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

function nativeMedianMs(size: number, cubes: number): number {
  const words = [
    "bench",
    "rubik",
    "--csv",
    "--no-cache",
    "--size",
    `${size}`,
    "--cubes",
    `${cubes}`,
  ];
  const output = execFileSync(join(root, "build/bin/sixfold"), words, { encoding: "utf8" });
  const [names = [], values = []] = output.split("\n").map((line) => line.split(","));
  return Number(values[names.indexOf("median_ms")]);
}

test("the browser solves within 3 times the native time", async ({ visit }) => {
  test.slow();
  const studio = new StudioPage(await visit("/studio", { webgl: false }));
  const { page } = studio;
  // The page rounds its times, so they are read from the worker's messages.
  const heard = await page.evaluateHandle(() => {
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
  for (const [size, cubes] of SAMPLES) {
    await page.getByLabel("Size").selectOption(`${size}`);
    for (let seed = 0; seed < cubes; seed++) {
      await page.getByLabel("Seed").fill(`${seed}`);
      await studio.button("Random").click();
      await studio.solve();
    }
    const times = (await heard.jsonValue()).slice(-cubes).sort((one, other) => one - other);
    const [browser, native] = [times[(cubes - 1) / 2] ?? NaN, nativeMedianMs(size, cubes)];
    console.log(
      `${size}x${size}, median of ${cubes}: ${browser.toFixed(1)} ms in the browser, ` +
        `${native.toFixed(1)} ms natively`,
    );
    expect.soft(browser / native).toBeLessThan(BUDGET_RATIO);
  }
});
