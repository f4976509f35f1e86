import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, unexercised } from "../support/caller.ts";
import { Server } from "../support/server.ts";

const server = new Server();
const caller = new Caller(server);
beforeAll(() => server.start());
afterAll(() => server.remove());

test("a position gets its best move, top lines and both evaluations", async () => {
  const position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
  const found = await caller.ok("POST /analysis", { position });
  expect(found).toMatchObject({ position, turn: 1, best: { action: "a1a8", notation: "Ra8#" } });
  expect(found.lines).toMatchObject([{ mate: 1 }, {}, {}]);
  expect(found.opinions.classical).toBeGreaterThan(0);
  expect(found.opinions.network).toBeGreaterThan(0);
  expect(server.sql("select (select count(*) from accounts), count(*) from tables")).toBe("0|0");
  expect(unexercised("engine")).toEqual([]);
});

test("an opening is named from its moves, or from its position alone", async () => {
  const found = await caller.ok("POST /analysis", { actions: ["e4", "c7c5"], lines: 1 });
  expect(found).toMatchObject({ opening: { eco: "B20" }, lines: [{}] });
  const { opening } = await caller.ok("POST /analysis", { position: found.position });
  expect(opening.name).toMatch(/Sicilian/);
});

test("a cube position gets an action that can be played", async () => {
  const game = { rules: "classic", sides: "14", lines: 1 };
  const { position, best } = await caller.ok("POST /analysis", game);
  const next = await caller.ok("POST /analysis", { ...game, position, actions: [best.action] });
  expect(next.turn).toBe(4);
});

test("in a crowd, each request gets a move or is asked to try again", async () => {
  const crowd = Array.from({ length: 24 }, (_, i) =>
    caller.call("POST /analysis", { rules: i % 2 === 0 ? "chess" : "classic" }),
  );
  for (const { body } of await Promise.all(crowd)) {
    expect(body.best ? "a move" : body.code).toMatch(/a move|unavailable/);
  }
  await caller.ok("POST /analysis", {});
});

test.each([
  [{ position: "not a FEN" }, /FEN/],
  [{ actions: ["e4", "e4"] }, /^action 2: /],
  [{ actions: ["f3", "e5", "g4", "Qh4"] }, /over in this position: checkmate/],
  [{ rules: "go" }, /no rules 'go'/],
  [{ lines: 6 }, /from 1 to 5/],
  [{ fen: "" }, /'fen' is not a field/],
])("%j is refused with its cause", async (request, cause) => {
  const { status, body } = await caller.call("POST /analysis", request);
  expect([status, body.message]).toEqual([400, expect.stringMatching(cause)]);
});

test("an address has a rate, and the operator can turn analysis off", async () => {
  await server.stop();
  await server.start(["--rate-scale", "1"]);
  const over = { actions: ["resign:1"] };
  const replies = await Promise.all(
    Array.from({ length: 60 }, () => caller.call("POST /analysis", over)),
  );
  const limited = replies.filter(({ status }) => status === 429);
  expect(limited.length).toBeGreaterThan(0);
  expect(limited.length).toBeLessThanOrEqual(40);
  expect(limited[0]?.headers["retry-after"]).toMatch(/^\d+$/);
  await new Caller(server, "127.0.0.2").ok("POST /analysis", {});

  await server.stop();
  await server.start(["--ai-analyses", "0"]);
  expect(await caller.refusal("POST /analysis", {})).toBe("not-found");
});
