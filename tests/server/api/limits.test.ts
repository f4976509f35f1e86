import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { afterAll, beforeAll, expect, test } from "vitest";
import { WebSocket } from "ws";
import { chessGame, type Message, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

// 127.0.0.2 plays the proxy, and 127.0.0.3 a client that only says it is one.
const server = new Server(["--rate-scale", "1", "--behind-proxy", "--proxy", "127.0.0.2"]);
beforeAll(() => server.start());
afterAll(() => server.remove());

const guest = () => new Player(server).connect();
const causes = (answers: Message[]) => answers.map((answer) => answer.message ?? "").join("\n");

async function tabOf(player: Player): Promise<Player> {
  const tab = new Player(server);
  tab.cookie = player.cookie;
  return tab.connect();
}

async function openConnection(url: string, localAddress: string): Promise<Socket> {
  const socket = connect({ port: Number(new URL(url).port), host: "127.0.0.1", localAddress });
  await once(socket, "connect");
  return socket;
}

/** The status of one request, whose connection stays open. */
async function ask(localAddress: string, forwarded: string, open: Socket[]): Promise<number> {
  const socket = await openConnection(server.url, localAddress);
  open.push(socket);
  socket.write(`GET /healthz HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: ${forwarded}\r\n\r\n`);
  return Number(String((await once(socket, "data"))[0]).split(" ")[1]);
}

test("an address has 256 connections, and only the proxy can say whose a connection is", async () => {
  const open: Socket[] = [];
  try {
    for (let i = 0; i < 256; i++) {
      expect(await ask("127.0.0.3", `192.0.2.${i}`, open)).toBe(200);
      expect(await ask("127.0.0.2", `192.0.2.${i}, 2001:db8::${i}`, open)).toBe(200);
    }
    expect(await ask("127.0.0.3", "198.51.100.1", open)).toBe(429);
    expect(await ask("127.0.0.2", "2001:db8::ffff", open)).toBe(429);
    expect(await ask("127.0.0.2", "2001:db8:1::1", open)).toBe(200);
  } finally {
    for (const socket of open) socket.destroy();
  }
});

test("metrics and diagnostics are not given to a forwarded request", async () => {
  const headers = { "x-forwarded-for": "192.0.2.1" };
  for (const path of ["metrics", "diagnostics"]) {
    expect((await fetch(`${server.url}/${path}`, { headers })).status).toBe(404);
    expect((await fetch(`${server.url}/${path}`)).status).toBe(200);
  }
});

test("a socket that floods is refused and then closed, and a table beside it plays on", async () => {
  const { white, table } = await chessGame(server);
  const flooder = await guest();
  for (let id = 0; id < 2000; id++) flooder.socket.send(`{"type":"ping","id":"${id}"}`);
  await white.play(table, 1, "e4");
  await eventually(() => flooder.closeCode).toBe(1008);
  expect(flooder.last("error")).toMatchObject({ code: "rate-limited" });
  expect(causes(flooder.received)).toContain("on this socket");
});

test("more sockets give an account no more, and more accounts give an address no more", async (t) => {
  t.skip(
    !!process.env.SIXFOLD_SERVER,
    "a sanitized server cannot read as fast as the limit allows",
  );
  const burst = (players: Player[]) =>
    Promise.all(
      players.flatMap((each) => Array.from({ length: 100 }, () => each.sendText(...ping()))),
    );
  let count = 0;
  const ping = (): [string, string] => [`{"type":"ping","id":"${++count}"}`, String(count)];

  const player = await guest();
  const tabs = await Promise.all(Array.from({ length: 6 }, () => tabOf(player)));
  expect(causes(await burst(tabs))).toContain("from your account");
  const crowd = await Promise.all(Array.from({ length: 30 }, guest));
  expect(causes(await burst(crowd))).toContain("from your address");
  await eventually(async () => (await player.send("ping")).type).toBe("ack");
});

test("chat, new tables and AI seats each have their limit", async () => {
  const rested = Date.now() + 1000;
  await eventually(() => Date.now()).toBeGreaterThan(rested);
  const player = await guest();
  const seats = [1, 2, 3, 4, 5].map((side) => ({ side, occupant: "ai" }));
  const times = (count: number, type: string, fields: Message) =>
    Promise.all(Array.from({ length: count }, () => player.send(type, fields)));

  const created = await times(40, "table.create", { rules: "classic", seats });
  expect(created.filter((answer) => answer.type === "ack")).toHaveLength(6);
  expect(causes(created)).toContain("30 AI seats");
  expect(causes(created)).toContain("too many new tables");

  const chat = `table:${created.find((answer) => answer.type === "ack")?.table}`;
  const lines = await times(8, "chat.say", { chat, text: "hi" });
  expect(lines.filter((answer) => answer.code === "rate-limited")).toHaveLength(3);
});

test("a handshake that stalls is closed, and so is a socket that answers no ping, but not a quiet one", async () => {
  const quiet = await guest();
  const { cookie } = quiet;
  const mute = new WebSocket(`${server.url}/api/v1/socket`, {
    headers: { cookie },
    autoPong: false,
  });
  const stalled = await Promise.all(
    [server.tlsUrl, server.url].map((url) => openConnection(url, "127.0.0.1")),
  );
  stalled[1]?.write("GET / HTTP/1.1\r\nHost:");
  const ends = await Promise.all(
    [mute, ...stalled.map((each) => each.resume())].map((each) => once(each, "close")),
  );
  expect(ends[0]?.[0]).toBe(1006);
  await quiet.do("ping");
});
