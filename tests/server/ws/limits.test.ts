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

async function tabOf(player: Player, site = server): Promise<Player> {
  const tab = new Player(site);
  tab.cookie = player.cookie;
  return tab.connect();
}

async function openConnection(url: string, localAddress: string): Promise<Socket> {
  const socket = connect({ port: Number(new URL(url).port), host: "127.0.0.1", localAddress });
  await once(socket, "connect");
  return socket;
}

/** The answer to one request, whose connection stays open. */
async function ask(localAddress: string, forwarded: string, open: Socket[], accept = "*/*") {
  const socket = await openConnection(server.url, localAddress);
  open.push(socket);
  socket.write(
    `GET /healthz HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: ${forwarded}\r\nAccept: ${accept}\r\n\r\n`,
  );
  return String((await once(socket, "data"))[0]);
}

test("an address has 2,500 connections, and only the proxy can say whose a connection is", async () => {
  const open: Socket[] = [];
  const fill = async (localAddress: string, forwarded: (i: number) => string) => {
    for (let i = 0; i < 2500; i += 100) {
      const asked = Array.from({ length: 100 }, (_, j) =>
        ask(localAddress, forwarded(i + j), open),
      );
      for (const answer of await Promise.all(asked)) expect(answer).toContain("200 OK");
    }
  };
  try {
    await fill("127.0.0.3", (i) => `192.0.2.${i % 256}`);
    expect(await ask("127.0.0.3", "198.51.100.1", open)).toMatch(
      / 429 .*Retry-After: 5.*limit-reached/s,
    );
    expect(await ask("127.0.0.3", "", open, "text/html")).toMatch(
      / 429 .*Refresh: 5.*too many connections/s,
    );
    await fill("127.0.0.2", (i) => `192.0.2.${i % 256}, 2001:db8::${i}`);
    expect(await ask("127.0.0.2", "2001:db8::ffff", open)).toContain(" 429 ");
    expect(await ask("127.0.0.2", "2001:db8:1::1", open)).toContain("200 OK");
    await eventually(() => server.log.match(/too many connections.*rate_scale/g)).toHaveLength(1);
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

  // A server of its own, since the address's allowance is spent afterwards.
  const own = await new Server(["--rate-scale", "1"]).start();
  t.onTestFinished(() => own.remove());
  const player = await new Player(own).connect();
  const tabs = await Promise.all(Array.from({ length: 6 }, () => tabOf(player, own)));
  expect(causes(await burst(tabs))).toContain("from your account");
  const crowd = await Promise.all(Array.from({ length: 120 }, () => new Player(own).connect()));
  expect(causes(await burst(crowd))).toContain("from your address");
  await eventually(async () => (await player.send("ping")).type).toBe("ack");
});

test("chat, new tables and AI seats each have their limit", async () => {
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

test("watching a table, watching the lobby and joining a chat share one allowance", async () => {
  const { white, table } = await chessGame(server);
  // Half of the allowance each, on a socket of its own, so that no other limit is reached.
  const half = async (type: string, fields: Message) => {
    const tab = await tabOf(white);
    return Promise.all(Array.from({ length: 50 }, () => tab.send(type, fields)));
  };
  const answers = await Promise.all([
    half("table.watch", { table }),
    half("lobby.watch", {}),
    half("chat.join", { chat: `table:${table}` }),
  ]);
  expect(causes(answers.flat())).toContain("too many requests to watch");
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
