import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { exampleOf, usualSite, withRole } from "../staff/fixtures.ts";
import { Caller, operations, password } from "../support/caller.ts";
import { Node } from "../support/cluster.ts";
import { chessGame, type Message, Player, said } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
const other = new Node("other", server.databaseUrl, []);
const member = new Caller(server);
let admin: Caller;
beforeAll(async () => {
  await server.start();
  admin = await withRole(server, "Owner", "admin");
  await member.register("Member");
});
beforeEach(() => choose({}));
afterAll(async () => {
  await other.remove();
  await server.remove();
});

const RESTART = 1012;
const probes = ["/healthz", "/readyz", "/metrics", "/diagnostics"];
const choose = (choices: Message) => admin.ok("PUT /admin/site", { ...usualSite, ...choices });
const newGuest = () => new Caller(server).asGuest();
const register = (name: string, code?: string, browser = new Caller(server)) =>
  browser.refusal("POST /register", { name, password, code });

test.each(["members", "invitation"])(
  "with access for %s, strangers get only the operations that are described as open",
  async (access) => {
    const guest = await newGuest();
    const { cookie } = guest;
    const bot = await member.withToken("read", "play", "chat");
    await choose({ access });
    // Logging out comes last, so that the guest is one throughout.
    const logsOut = ({ method, path }: Message) =>
      +(`${method} ${path}` === "DELETE /api/v1/session");
    for (const operation of operations.toSorted((a, b) => logsOut(a) - logsOut(b))) {
      const line = exampleOf(operation);
      const open =
        probes.includes(operation.path) || /open at a closed/.test(operation.description);
      for (const stranger of [new Caller(server), guest]) {
        expect((await stranger.refusal(line)) !== "members-only", line).toBe(open);
      }
      if (!logsOut(operation)) expect(guest.cookie, line).toBe(cookie);
      if (line.startsWith("GET")) expect(await bot.refusal(line), line).not.toBe("members-only");
    }
    expect(await new Caller(server).socket()).toEqual({ refusal: "members-only" });
    const returning = await new Caller(server).logIn("Member");
    expect((await returning.socket()).hello?.account).toEqual(member.account);
  },
);

test("closing sends away the guests' sockets and streams on every node, and no member's", async () => {
  await other.start();
  const guest = await newGuest();
  const afar = new Caller(other);
  afar.cookie = guest.cookie;
  const sockets = [await guest.socket(), await afar.socket()];
  const streams = await Promise.all([guest, afar].map((it) => it.stream("GET /api/stream/event")));
  const staying = await member.player();
  await choose({ access: "members" });
  await eventually(() => sockets.map((it) => it.closeCode)).toEqual([RESTART, RESTART]);
  await eventually(() => streams.map((it) => it.ended)).toEqual([true, true]);
  for (const it of [guest, afar]) expect(await it.socket()).toEqual({ refusal: "members-only" });
  await staying.do("ping");

  await other.stop();
  await other.start();
  expect(await afar.refusal("GET /leaderboards")).toBe("members-only");
  await other.stop();
  await choose({});
  expect((await guest.socket()).hello?.account).toEqual(guest.account);
});

test("a guest from before the closing can still export and delete their data", async () => {
  const guest = await newGuest();
  await choose({ access: "members" });
  expect((await guest.ok("GET /account/export")).account).toEqual(guest.account);
  await guest.ok("POST /account/delete", {});
});

test("only the current code registers, however it is typed, and only by invitation", async () => {
  const guest = await newGuest();
  const { code: old } = await admin.ok("GET /admin/invitation");
  await choose({ access: "members" });
  expect(await register("Early", old)).toBe("members-only");
  await choose({ access: "invitation" });
  expect(await register("Early", old)).toBeUndefined();

  const { code } = await admin.ok("POST /admin/invitation");
  for (const wrong of [undefined, "", old, code.slice(1)]) {
    expect(await register("Late", wrong), wrong).toBe("members-only");
    expect(await register("Member", wrong, guest), wrong).toBe("members-only");
  }
  const { id } = guest.account;
  const typed = ` ${code.slice(0, 6)}-${code.slice(6).toUpperCase()} `;
  expect(await register("Late", typed, guest)).toBeUndefined();
  expect((await guest.ok("GET /session")).account).toMatchObject({ id, name: "Late" });
  expect((await new Caller(server).call("GET /site")).text).not.toContain(code);
});

test("with guests off they may watch and register, but neither play nor chat", async () => {
  const host = await member.player();
  const table = await host.create({ rules: "chess" });
  const guest = await newGuest();
  const player = await guest.player();
  await choose({ guests: false });
  await eventually(() => player.closeCode).toBe(RESTART);
  await player.connect();
  await player.watch(table);
  await player.do("lobby.watch");
  for (const [type, fields] of Object.entries({
    "table.create": { rules: "chess" },
    "table.sit": { table },
    "seek.start": { rules: "chess" },
    "chat.say": { chat: `table:${table}`, text: "hi" },
  })) {
    expect((await player.send(type, fields)).message, type).toMatch(/^guests cannot/);
  }
  const plays = operations.filter(({ security }) => security[1]?.token.includes("play"));
  expect(plays.length).toBeGreaterThan(30);
  for (const line of plays.map(exampleOf)) {
    expect(await guest.refusal(line), line).toBe("not-registered");
  }

  expect(await register("Joiner", undefined, guest)).toBeUndefined();
  await (await guest.player()).join(table);
});

test("with their chat off guests play and read, but write by no route", async () => {
  const { white, table } = await chessGame(server);
  const chat = `table:${table}`;
  await white.do("chat.say", { chat, text: "before" });
  await choose({ guest_chat: false });
  await eventually(() => white.closeCode).toBe(RESTART);
  const player = new Player(server);
  const api = new Caller(server);
  [player.cookie, api.cookie] = [white.cookie, white.cookie];
  await player.connect();
  await player.watch(table);
  await player.play(table, 1, "e4");
  expect((await player.send("chat.say", { chat, text: "hi" })).message).toMatch(
    /^guests cannot chat/,
  );
  const say = `POST /api/board/game/${table}/chat`;
  expect((await api.call(say, "room=player&text=hi")).text).toContain("guests cannot chat");
  await player.do("chat.join", { chat });
  expect(said(player)).toEqual(["before"]);
  await (await member.player()).do("chat.say", { chat, text: "members still can" });
});
