import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadEngines } from "../../web/src/engine/search.ts";
import type { Analysis } from "../../web/src/net/protocol.gen.ts";
import { schemaFaults } from "../server/support/player.ts";
import { root } from "../server/support/server.ts";

const CHESS = {
  name: "chess",
  file: readFileSync(join(root, "engine-core/eval/chess.nnue")),
} as const;
const CUBE = { name: "cube", file: readFileSync(join(root, "engine-core/eval/cube.net")) } as const;

async function loadSearch() {
  const engines = await loadEngines();
  engines.loadNetwork(CHESS);
  engines.loadNetwork(CUBE);
  return engines.search;
}

test.each([
  ["chess", 8, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"],
  ["chess", 12, "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"],
  ["chess960", 6, "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9"],
  ["classic", 5, ""],
  ["asgard", 5, ""],
  ["rubik", 5, ""],
  ["hodge", 5, ""],
  ["classic/1", 3, ""],
  ["hodge/1", 3, ""],
])("a search of %s to depth %i is the same as the native one", async (rules, depth, position) => {
  const words = [
    "best",
    rules,
    "--depth",
    `${depth}`,
    ...(position ? ["--position", position] : []),
  ];
  const native = JSON.parse(execFileSync(join(root, "build/bin/sixfold"), words).toString());
  const search = await loadSearch();
  const found = search({ setup: { rules, position }, actions: [], limits: { depth } });
  expect(schemaFaults("Analysis", found)).toBe("");
  expect(found).toMatchObject({ depth: native.depth, nodes: native.nodes });
  expect(found.lines[0]?.actions).toEqual(native.lines[0].actions);
  expect(found.lines[0]?.score).toBe(native.score);
  expect(found.nodes).toBeGreaterThan(100);
});

const search = await loadSearch();

test.each([
  ["chess", CHESS, ["e4"], [{ played: {} }, { side: 2 }]],
  ["classic", CUBE, ["d41e43", "resign:2"], [{ played: {} }, { ruling: "resign:2" }, { side: 3 }]],
])(
  "the module holds no network for %s, and says when it needs one",
  async (rules, network, actions, positions) => {
    const engines = await loadEngines();
    const game = { setup: { rules }, actions: [] };
    expect(engines.search({ ...game, limits: { level: 1 } }).opinions).toBeUndefined();
    const needed = expect.objectContaining({ name: "network-needed", message: network.name });
    expect(() => engines.search({ ...game, limits: { depth: 1 } })).toThrow(needed);
    expect(() => engines.review(game)).toThrow(needed);
    const cut = { ...network, file: network.file.subarray(0, 1000) };
    expect(() => engines.loadNetwork(cut)).toThrow("damaged");
    engines.loadNetwork(network);
    expect(engines.review({ ...game, actions, nodes: 8 }).positions).toMatchObject(positions);
  },
);

test("each depth is reported as it ends, with the opening and both opinions", () => {
  const reports: Analysis[] = [];
  const actions = ["e4", "e5", "Nf3", "Nc6", "Bb5", "Qh4", "Nxh4"];
  const found = search(
    { setup: { rules: "chess" }, actions, limits: { depth: 4, lines: 2 } },
    (sofar) => reports.push(sofar),
  );
  expect([...new Set(reports.map(({ depth }) => depth))]).toEqual([1, 2, 3, 4]);
  expect(found.lines).toHaveLength(2);
  expect(found.opening?.eco).toBe("C60");
  // Black is to move, and has lost the queen.
  expect(found.opinions?.classical).toBeLessThan(-300);
  expect(found.opinions?.network).toBeLessThan(-300);
});

test("options change the search, and the next request without them gets the defaults", () => {
  const request = { setup: { rules: "chess" }, actions: ["e4", "d5"], limits: { depth: 5 } };
  const all = [{ ordering: false }, {}, { evaluation: "classical" }, {}] as const;
  const [unordered, usual, classical, again] = all.map(
    (options) => search({ ...request, options }).nodes,
  );
  expect(new Set([unordered, usual, classical]).size).toBe(3);
  expect(again).toBe(usual);
});

test.each([
  [{ options: { hashMb: 0 } }, "hashMb must be a whole number from 1 to 256"],
  [{ setup: { rules: "go" } }, "go"],
  [{ actions: ["e5"] }, "e5"],
  [{ actions: ["f3", "e5", "g4", "Qh4#"] }, "the game is over"],
  [{ limits: { level: 9 } }, "level must be a whole number from 1 to 8"],
  [{ limits: { depth: Number.NaN } }, "depth must be a whole number"],
])("the request %j is refused with its cause", (fault, cause) => {
  const request = { setup: { rules: "chess" }, actions: [], limits: { depth: 1 }, ...fault };
  expect(() => search(request)).toThrow(cause);
});
