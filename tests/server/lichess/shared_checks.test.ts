// The WebSocket and the Lichess API call the same use cases, and so have the same checks.
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller } from "../support/caller.ts";
import { chessGame, type Message, Player } from "../support/player.ts";
import { Server } from "../support/server.ts";
import { gameBetween, program } from "./fixtures.ts";

const server = new Server(["--rate-scale", "1"]);
beforeAll(() => server.start());
afterAll(() => server.remove());

const times = <T>(count: number, send: () => Promise<T>) =>
  Promise.all(Array.from({ length: count }, send));

test("a token's socket may watch, but needs a scope to play and one to chat", async () => {
  const owner = await new Caller(server).register("Reader");
  const reader = await new Player(server).open((await owner.withToken("read")).headers);
  const { table } = await chessGame(server);
  await reader.watch(table);
  await reader.do("lobby.watch");

  const chat = `table:${table}`;
  const refused: [string, Message, string][] = [
    ["table.create", { rules: "chess" }, "play"],
    ["table.sit", { table }, "play"],
    ["table.ready", { table, ready: true }, "play"],
    ["table.rematch", { table }, "play"],
    ["table.hint", { table, seq: 4 }, "play"],
    ["seek.start", { rules: "chess" }, "play"],
    ["chat.join", { chat }, "chat"],
    ["chat.say", { chat, text: "hi" }, "chat"],
  ];
  for (const [type, fields, scope] of refused) {
    expect(await reader.send(type, fields), type).toMatchObject({
      code: "not-allowed",
      message: expect.stringContaining(`scope ${scope}`),
    });
  }
});

test("a socket and HTTP draw on one allowance for tables that are not live", async () => {
  const { api, base } = await program(server, "Asker", "board");
  const socket = await new Player(server).open(api.headers);
  // Each is another, since requests that wait for one load share it.
  let count = 0;
  const table = () => String(++count).padStart(12, "a");
  // Either part alone is within the allowance.
  const answers = await Promise.all([
    times(60, async () => (await socket.send("table.resign", { table: table() })).message),
    times(200, async () => (await api.call(`POST ${base}/${table()}/resign`)).text),
  ]);
  expect(answers.join()).toContain("too many requests about tables that are not live");
});

test("a bot has an allowance of chat at each of its own games, and a person's elsewhere", async () => {
  const bot = await program(server, "Talker", "bot");
  const own = await gameBetween(bot, await program(server, "Listener", "bot"));
  const other = await chessGame(server);
  const socket = await new Player(server).open(bot.api.headers);
  const heard = async (table: string) => {
    const say = () => socket.send("chat.say", { chat: `table:${table}`, text: "hi" });
    return (await times(20, say)).filter((answer) => answer.type === "ack").length;
  };
  expect(await heard(own.id)).toBe(20);
  expect(await heard(other.table)).toBe(5);
});

test("a challenge to oneself is refused by the table, which gives nobody two seats", async () => {
  const { api } = await program(server, "Solo", "bot");
  expect(await api.call("POST /api/challenge/solo", {})).toMatchObject({
    status: 400,
    body: { code: "refused", error: "one person can take only one seat" },
  });
});
