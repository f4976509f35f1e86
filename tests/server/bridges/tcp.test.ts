import { expect, test } from "vitest";
import { Bridge, QUICK_ENGINE } from "./bridge.ts";
import { dribble, listen, Wire } from "./wire.ts";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
const E4 = '{"Type":"move","FromFile":4,"FromRank":1,"ToFile":4,"ToRank":3,"Promotion":0}';

const fen = (Fen: string) => JSON.stringify({ Type: "fen", Fen });

function move(squares: string, Promotion: unknown = 0): string {
  const [FromFile, FromRank, ToFile, ToRank] = [...squares].map(
    (each) => (each.charCodeAt(0) - 1) % 16,
  );
  return JSON.stringify({ Type: "move", FromFile, FromRank, ToFile, ToRank, Promotion });
}

async function host(...args: string[]) {
  const bridge = new Bridge(["tcp", "host", "0", "--address", "127.0.0.1", ...args]);
  await bridge.says(/Listening on 127.0.0.1:\d+\n/);
  return { bridge, port: Number(/:(\d+)\n/.exec(bridge.output)?.[1]) };
}

test("a host refuses each bad line with its cause and its position, and plays on", async () => {
  const { bridge, port } = await host();
  const peer = Wire.to(port);
  expect(await peer.line()).toBe(fen(START));
  peer.write(`${E4}\n`);
  expect(await peer.line()).toBe('{"Type":"error","Message":"it is not your turn"}');
  expect(await peer.line()).toBe(fen(START));
  bridge.type("e4");
  expect(await peer.line()).toBe(E4);

  for (const [line, cause] of [
    ["\u0000\u001b garbage", "is not a JSON object"],
    ["x".repeat(100_000), "more than 4096 bytes"],
    ['{"Type":"resign"}', "Type must be"],
    [move("e7e4"), "cannot reach e4"],
    [move("e7e9"), "ToRank must be a whole number from 0 to 7"],
    [move("e7e5", 1), "Promotion must be"],
    [move("e7e5", "0"), "Promotion must be"],
    [move("e7e5", 5), "only a pawn on the last rank"],
    [fen("8/8/8/8/8/8/8/8 w - - 0 1"), "king"],
    [fen(START), "no legal move of yours"],
  ]) {
    peer.write(`${line}\n`);
    expect(JSON.parse(await peer.line())).toEqual({
      Type: "error",
      Message: expect.stringContaining(cause as string),
    });
    expect(await peer.line()).toBe(fen(AFTER_E4));
  }
  await dribble(peer, `\r\n${move("e7e5")}\r\n`);
  await bridge.saysNext("1... e5");

  // An electronic board may send where the pieces stand in place of a move.
  bridge.type("Nf3");
  expect(await peer.line()).toBe(move("g1f3"));
  peer.write(`${fen("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R")}\n`);
  await bridge.saysNext("2... Nc6");
});

test("promotions are 2 to 5, and castling is the king's move", async () => {
  const { bridge, port } = await host("--fen", "8/PP6/6k1/8/8/8/pp6/4K2R b K - 0 1");
  const peer = Wire.to(port);
  await peer.line();
  peer.write(`${move("a2a1", 2)}\n`);
  await bridge.saysNext("a1=N");
  bridge.type("O-O");
  expect(await peer.line()).toBe(move("e1g1"));
  peer.write(`${move("b2b1", 3)}\n`);
  await bridge.saysNext("b1=B");
  bridge.type("a8=R");
  expect(await peer.line()).toBe(move("a7a8", 4));
  peer.write(`${move("g6g5")}\n`);
  await bridge.saysNext("Kg5");
  bridge.type("b8=Q");
  expect(await peer.line()).toBe(move("b7b8", 5));
});

test("a hosted game outlasts a browser, a dropped peer and a silent one", async () => {
  const { bridge, port } = await host("--color", "black", "--timeout", "1");
  const browser = Wire.to(port);
  browser.write(`POST / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n${move("d2d4")}\n`);
  await browser.closed;

  const dropping = Wire.to(port);
  expect(await dropping.line()).toBe(fen(START));
  dropping.socket.end(`${E4}\n{"Type":"mo`);
  await bridge.says("closed the connection; the game waits");

  const silent = Wire.to(port);
  expect(await silent.line()).toBe(fen(AFTER_E4));
  bridge.type("e5");
  await bridge.says("silent for 1 s; a new connection may now take its place");
  const next = Wire.to(port);
  expect(await next.line()).toContain("/4p3/4P3/");
  await silent.closed;
  next.write(`${move("g1f3")}\n`);
  await bridge.saysNext("2. Nf3");
});

test("a host has one peer at a time, and one port", async () => {
  const { port } = await host("--timeout", "3600");
  await Wire.to(port).line();
  expect(await Wire.to(port).line()).toContain("the board is taken");
  const second = new Bridge(["tcp", "host", String(port), "--address", "127.0.0.1"]);
  expect(await second.exit).toBe(2);
  expect(second.text).toContain("Address already in use");
});

test("one who joins takes the host's position, objects to bad lines, and comes back", async () => {
  const server = await listen();
  const bridge = new Bridge(["tcp", "join", server.address]);
  const first = await server.next();
  await dribble(first, `${fen(START)}\n`);
  first.write(`garbage\n${"x".repeat(5000)}\n${move("e2e5")}\n`);
  for (const cause of ["JSON", "4096", "illegal"]) expect(await first.line()).toContain(cause);
  first.socket.destroy();

  const second = await server.next();
  second.write(`${fen(AFTER_E4)}\n`);
  await bridge.saysNext("Your move.");
  bridge.type("c5");
  expect(await second.line()).toBe(move("c7c5"));
  bridge.endInput();
  expect(await bridge.exit).toBe(0);
});

test("joining a silent host or a closed port ends with the cause", async () => {
  const server = await listen();
  const waiting = new Bridge(["tcp", "join", server.address, "--timeout", "1"]);
  await server.next();
  expect(await waiting.exit).toBe(1);
  expect(waiting.text).toContain("the host has sent no position for 1 s");
  server.close();
  const refused = new Bridge(["tcp", "join", server.address]);
  expect(await refused.exit).toBe(1);
  expect(refused.text).toContain("Connection refused");
});

test("a host refuses a position whose castling needs Chess960", async () => {
  const bridge = new Bridge([
    "tcp",
    "host",
    "0",
    "--address",
    "127.0.0.1",
    "--fen",
    "4k3/8/8/8/8/8/8/1K5R w H",
  ]);
  expect(await bridge.exit).not.toBe(0);
  expect(bridge.text).toContain("these castling rights need Chess960");
});

test("two engines play a game to its end, and agree on it", async () => {
  const engine = ["--engine", ...QUICK_ENGINE];
  const { bridge, port } = await host("--fen", "4k3/pp6/8/8/8/8/8/R2QK2R w KQ - 0 1", ...engine);
  const guest = new Bridge(["tcp", "join", `127.0.0.1:${port}`, ...engine]);
  expect([await bridge.exit, await guest.exit]).toEqual([0, 0]);
  const record = ({ output }: Bridge) => output.match(/^(\d+\.|Game over).*/gm);
  expect(record(bridge)).toEqual(record(guest));
  expect(record(guest)?.at(-1)).toMatch(/^Game over: /);
});
