import { readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Review } from "../../web/src/engine/game_review.ts";
import type { WorkerMessage, WorkerRequest } from "../../web/src/engine/search_worker.ts";

/** Node has no web workers, so this one runs the real worker's code in place. */
class InPlaceWorker {
  onmessage?: (event: { data: WorkerMessage }) => void;
  readonly #listener = (async () => {
    vi.resetModules();
    const listener = Promise.withResolvers<(event: { data: WorkerRequest }) => void>();
    vi.stubGlobal("addEventListener", (_: string, heard: () => void) => listener.resolve(heard));
    vi.stubGlobal("postMessage", (data: WorkerMessage) => this.onmessage?.({ data }));
    await import("../../web/src/engine/search_worker.ts");
    return listener.promise;
  })();

  async postMessage(data: WorkerRequest) {
    (await this.#listener)({ data });
  }
  terminate() {}
}

const file = (address: URL) =>
  new Response(readFileSync(address), { headers: { "Content-Type": "application/wasm" } });
const serveNetwork = vi.fn(async (address: URL) => file(address));

/** As a page has them when it has just loaded. */
async function freshPage() {
  vi.resetModules();
  const { Searcher } = await import("../../web/src/engine/searcher.ts");
  const { reviewGame } = await import("../../web/src/engine/game_review.ts");
  return { searcher: new Searcher(), reviewGame };
}

beforeEach(() => {
  serveNetwork.mockReset();
  vi.stubGlobal("Worker", InPlaceWorker);
  vi.stubGlobal("fetch", async (address: URL) =>
    /\.(net|nnue)$/.test(address.pathname) ? serveNetwork(address) : file(address),
  );
});
afterEach(() => void vi.unstubAllGlobals());

const CLASSIC = { setup: { rules: "classic" }, actions: [] };

test("a chess game is reviewed position by position, with its own network alone", async () => {
  const { reviewGame } = await freshPage();
  const reports: Review[] = [];
  const options = { nodes: 3000, onProgress: (sofar: Review) => reports.push(sofar) };
  const review = await reviewGame({ rules: "chess" }, ["f3", "e5", "g4", "Qh4#"], options);
  // The first position is told once the second has confirmed its move's mark.
  expect(reports[0]).toMatchObject({ position_count: 5, positions: [] });
  expect(review?.positions[2]?.played).toMatchObject({
    mark: "blunder",
    reason: "allows mate by Qh4#",
  });
  expect(review?.positions.at(-1)?.chances).toEqual([0, 1]);
  expect(serveNetwork.mock.calls.join()).toMatch(/^[^,]*chess.nnue$/);
});

const CHESS = { setup: { rules: "chess" }, actions: ["e4", "d5"], limits: { depth: 4 } };

test.each([
  ["is offline", () => Promise.reject(new TypeError("Failed to fetch"))],
  ["arrives damaged", async () => new Response("<html>")],
])("chess is searched by the hand-written evaluation while its network %s", async (_, answer) => {
  const { searcher } = await freshPage();
  serveNetwork.mockImplementationOnce(answer);
  const without = await searcher.search(CHESS);
  expect([without?.depth, without?.opinions]).toEqual([4, undefined]);
  const classical = { ...CHESS, options: { evaluation: "classical" } } as const;
  expect((await searcher.search(classical))?.opinions).toHaveProperty("network");
});

test("chess does not wait long for its network, and has chances without it", async () => {
  const { searcher } = await freshPage();
  expect((await searcher.chances(CHESS))?.chances).toHaveLength(2);
  expect(serveNetwork).not.toHaveBeenCalled();

  const held = Promise.withResolvers<void>();
  serveNetwork.mockImplementationOnce((address) => {
    queueMicrotask(() => vi.runAllTimers());
    return held.promise.then(() => file(address));
  });
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const hurried = await searcher.search(CHESS).finally(() => vi.useRealTimers());
  expect([hurried?.depth, hurried?.opinions]).toEqual([4, undefined]);
  held.resolve();
  await expect.poll(async () => (await searcher.search(CHESS))?.opinions).toHaveProperty("network");
  expect(serveNetwork).toHaveBeenCalledOnce();
});

test("an aborted review gives nothing, and a bad one is refused with its cause", async () => {
  const { reviewGame } = await freshPage();
  const abort = new AbortController();
  const options = { nodes: 100, signal: abort.signal, onProgress: () => abort.abort() };
  expect(await reviewGame({ rules: "chess" }, ["e4", "e5"], options)).toBeUndefined();
  await expect(reviewGame({ rules: "chess" }, ["e5"])).rejects.toThrow("e5");
  await expect(reviewGame({ rules: "chess" }, [], { nodes: 0 })).rejects.toThrow("nodes must be");
});

test("the cube's network is downloaded once, by the first search that needs it", async () => {
  const { searcher } = await freshPage();
  await searcher.search({ ...CLASSIC, limits: { level: 1 } });
  const old = await searcher.chances({ setup: { rules: "classic/1" }, actions: [] });
  expect(old?.calibrated).toBe(false);
  expect(serveNetwork).not.toHaveBeenCalled();

  const found = await searcher.search({ ...CLASSIC, limits: { nodes: 16 } });
  expect(found?.lines[0]?.chances).toHaveLength(6);
  searcher.dispose();
  expect(await searcher.chances(CLASSIC)).toMatchObject({ calibrated: true });
  expect(serveNetwork).toHaveBeenCalledOnce();
});

test.each([
  ["there is no connection", () => Promise.reject(new TypeError("Failed to fetch"))],
  ["the server answered 503", async () => new Response("", { status: 503 })],
  ["arrived damaged", async () => new Response("<html>")],
])("a download that fails says that %s, and the next try repeats it", async (cause, answer) => {
  const { searcher } = await freshPage();
  serveNetwork.mockImplementationOnce(answer);
  await expect(searcher.chances(CLASSIC)).rejects.toMatchObject({
    name: "network-failed",
    message: expect.stringContaining(cause),
  });
  expect((await searcher.chances(CLASSIC))?.chances).toHaveLength(6);
});
