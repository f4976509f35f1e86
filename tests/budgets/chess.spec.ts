import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../browser/fixtures.ts";
import { root } from "../server/support/server.ts";

const POSITIONS = [
  "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
  "2rr2k1/pb2qppp/5n2/2pp4/8/1PN1P1P1/P1Q2PBP/2RR2K1 b - - 2 19",
  "3r2k1/1p3pp1/p1n1b2p/8/2P5/1P2Q2P/P4PP1/6K1 w - - 0 28",
  "8/5pk1/R5p1/P6p/7P/6P1/r4PK1/8 w - - 2 43",
];
const TIME_MS = 2000;

const asset = (pattern: RegExp) =>
  `/assets/${readdirSync(join(root, "build/web/assets")).find((name) => pattern.test(name))}`;

function nativeNodes(threads: number): number {
  const words = ["best", "chess", "--time-ms", `${TIME_MS}`, "--option", `Threads=${threads}`];
  let nodes = 0;
  for (const position of POSITIONS) {
    const said = execFileSync(join(root, "build/bin/sixfold"), [...words, "--position", position]);
    nodes += JSON.parse(said.toString()).nodes;
  }
  return nodes;
}

const rate = (nodes: number) =>
  `${(nodes / POSITIONS.length / TIME_MS / 1000).toFixed(2)} million nodes a second`;

test("two threads search 1.8 times the nodes of one", () => {
  const [one, two] = [nativeNodes(1), nativeNodes(2)];
  console.log(`One thread: ${rate(one)}. Two: ${rate(two)}.`);
  expect(two / one).toBeGreaterThan(1.8);
});

test("the browser searches at half the native speed", async ({ visit }) => {
  const { page } = await visit("/", { webgl: false });
  const given = {
    script: asset(/^search_worker.*\.js$/),
    module: asset(/^sixfold_engine.*\.wasm$/),
    weights: asset(/\.nnue$/),
    positions: POSITIONS,
    timeMs: TIME_MS,
  };
  const browser = await page.evaluate(async ({ script, module, weights, positions, timeMs }) => {
    const worker = new Worker(script, { type: "module" });
    const compiled = await WebAssembly.compileStreaming(fetch(module));
    const file = new Uint8Array(await (await fetch(weights)).arrayBuffer());
    let nodes = 0;
    for (const position of positions) {
      const request = { setup: { rules: "chess", position }, actions: [], limits: { timeMs } };
      nodes += await new Promise<number>((resolve, reject) => {
        worker.onmessage = ({ data }) => {
          if (data.type === "done") resolve(data.result.nodes);
          if (data.type === "failed") reject(new Error(data.message));
        };
        worker.postMessage({ compiled, task: "search", request, network: { name: "chess", file } });
      });
    }
    return nodes;
  }, given);
  const native = nativeNodes(1);
  console.log(`In the browser: ${rate(browser)}. Natively: ${rate(native)}.`);
  expect(browser / native).toBeGreaterThan(0.5);
});
