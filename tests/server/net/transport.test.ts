import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { connect as connectTls, type SecureVersion } from "node:tls";
import { afterAll, beforeAll, expect, test } from "vitest";
import { WebSocket } from "ws";
import { chessGame, type Message, Player, schemaFaults } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

// 127.0.0.2 plays the proxy.
const server = new Server(["--behind-proxy", "--proxy", "127.0.0.2", "--io-threads", "3"]);
beforeAll(() => server.start());
afterAll(() => server.remove());

const open = (url: string, localAddress = "127.0.0.1") =>
  connect({ port: Number(new URL(url).port), host: "127.0.0.1", localAddress, noDelay: true });
const secure = (socket: Duplex, maxVersion: SecureVersion = "TLSv1.3") =>
  connectTls({ socket, host: "127.0.0.1", ca: server.certificate, maxVersion });
const request = (path: string, headers = "") => `GET ${path} HTTP/1.1\r\nHost: x\r\n${headers}\r\n`;
const last = "Connection: close\r\n";

/** Passes on what is written a few bytes at a time. */
function trickle(socket: Socket): Duplex {
  const write = async (chunk: Buffer, _encoding: string, done: () => void) => {
    for (let at = 0; at < chunk.length; at += 7) {
      await new Promise((sent) => socket.write(chunk.subarray(at, at + 7), sent));
    }
    done();
  };
  const slow = new Duplex({ write, read() {} });
  socket.on("data", (chunk) => slow.push(chunk)).on("end", () => slow.push(null));
  return slow;
}

test.each(["TLSv1.2", "TLSv1.3"] as const)("%s records may come in any pieces", async (version) => {
  const tls = secure(trickle(open(server.tlsUrl)), version);
  tls.write(request("/healthz", `X-Padding: ${"x".repeat(9000)}\r\n`) + request("/healthz", last));
  expect((await text(tls)).match(/HTTP\/1.1 200/g)).toHaveLength(2);
});

test("more than the kernel will hold reaches a late reader whole", async () => {
  const page = await (await fetch(server.url)).text();
  const path = /\/assets\/[^"]+\.js/.exec(page)?.[0] ?? "";
  const script = await (await fetch(server.url + path)).text();
  const count = Math.ceil(12e6 / script.length);
  const tls = secure(open(server.tlsUrl));
  tls.write(request(path).repeat(count - 1) + request(path, last));
  await once(tls, "readable");
  await chessGame(server);
  expect((await text(tls)).split(script)).toHaveLength(count + 1);
});

test("a damaged record ends its connection and no other", async () => {
  const { black, white, table } = await chessGame(server);
  const socket = open(server.tlsUrl);
  const tls = secure(trickle(socket)).on("error", () => {});
  await once(tls, "secureConnect");
  socket.write(Buffer.concat([Buffer.from([23, 3, 3, 0, 40]), Buffer.alloc(40)]));
  await new Promise((closed) => socket.on("error", () => {}).on("close", closed));
  await white.play(table, 1, "e4");
  await black.play(table, 2, "e5");
});

test("a request keeps the id that the proxy gave it, if that is plain, and nobody else's", async () => {
  const idOf = async (from: string, offered: string) => {
    const socket = open(server.url, from);
    socket.write(request("/healthz", `X-Request-Id: ${offered}\r\n${last}`));
    return /X-Request-Id: (.*)\r/i.exec(await text(socket))?.[1];
  };
  expect(await idOf("127.0.0.2", "Abc-123")).toBe("Abc-123");
  for (const id of [
    await idOf("127.0.0.1", "Abc-123"),
    await idOf("127.0.0.2", 'a"b'),
    await idOf("127.0.0.2", "a".repeat(65)),
  ]) {
    expect(id).toMatch(/^[a-z2-9]{16}$/);
  }
});

test("a crowd that is served in slices hears every move, in order", async () => {
  const { white, black, table } = await chessGame(server);
  const crowd = await Promise.all(Array.from({ length: 100 }, () => new Player(server).connect()));
  await Promise.all(crowd.map((each) => each.watch(table)));
  const moves = ["f3", "e5", "g4", "Qh4#"];
  for (const [ply, move] of moves.entries()) {
    await (ply % 2 === 0 ? white : black).play(table, 1 + (ply % 2), move);
  }
  await eventually(() => crowd.map((each) => each.notation(table))).toEqual(crowd.map(() => moves));
});

test("a TLS 1.3 session is resumed after a restart, and a TLS 1.2 one never", async () => {
  const visit = async (maxVersion: SecureVersion, session?: Buffer) => {
    const options = { host: "127.0.0.1", ca: server.certificate, maxVersion, session };
    const tls = connectTls({ socket: open(server.tlsUrl), ...options });
    let ticket: Buffer | undefined;
    tls.on("session", (given) => {
      ticket = given;
    });
    await once(tls, "secureConnect");
    const reused = tls.isSessionReused();
    tls.write(request("/healthz", last));
    expect(await text(tls)).toContain("HTTP/1.1 200");
    return { reused, ticket };
  };
  const [modern, old] = [await visit("TLSv1.3"), await visit("TLSv1.2")];
  expect((await visit("TLSv1.2", old.ticket)).reused).toBe(false);
  await server.stop("SIGKILL");
  await server.start();
  expect([modern.reused, (await visit("TLSv1.3", modern.ticket)).reused]).toEqual([false, true]);
});

test("only a socket that asks for them gets heartbeats, after its greeting", async () => {
  const plain = await new Player(server).connect();
  const headers = { cookie: plain.cookie };
  const socket = new WebSocket(`${server.url}/api/v1/socket?heartbeat=true`, { headers });
  const heard: Message[] = [];
  socket.on("message", (data) => heard.push(JSON.parse(String(data))));
  await eventually(() => heard.map(({ type }) => type)).toEqual(["hello", "heartbeat"]);
  expect(schemaFaults("ServerMessage", heard[1])).toBe("");
  socket.close();
  await plain.do("ping");
  expect(plain.last("heartbeat")).toBeUndefined();
});

test("a burst of long messages, far past what may wait for the loop, is answered in order", async () => {
  const player = await new Player(server).connect({ tls: true });
  const ids = Array.from({ length: 300 }, (_, n) => String(n));
  const ping = (id: string) => `{"type":"ping",${" ".repeat(50 * Number(id))}"id":"${id}"}`;
  await Promise.all(ids.map((id) => player.sendText(ping(id), id)));
  const acks = player.received.filter(({ type }) => type === "ack");
  expect(acks.map(({ id }) => id)).toEqual(ids);
});
