import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller } from "../support/caller.ts";
import { Node } from "../support/cluster.ts";
import { chessGame, type Message, type Player, said } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { command, withRole } from "./fixtures.ts";

const server = new Server();
const other = new Node("other", server.databaseUrl, []);
let moderator: Caller;
beforeAll(async () => {
  await server.start();
  await other.start();
  moderator = await withRole(server, "Mod", "moderator");
});
afterAll(async () => {
  await other.remove();
  await server.remove();
});

const idOf = (text: string) =>
  Number(server.sql(`select id from chat_lines where text = '${text}'`));

function callerOf(player: Player): Caller {
  const caller = new Caller(server);
  caller.cookie = player.cookie;
  return caller;
}

/** A game in which White has said two lines and Black one, which Black reads on both nodes. */
async function talk() {
  const { white, black, table } = await chessGame(server);
  const chat = `table:${table}`;
  await white.do("chat.say", { chat, text: `one ${table}` });
  await black.do("chat.say", { chat, text: "mine" });
  await white.do("chat.say", { chat, text: "two" });
  const readers = [black, await other.tabOf(black)];
  for (const reader of readers) await reader.do("chat.join", { chat });

  const expectRemoved = async (line: number | null) => {
    const removal = { type: "chat.removed", chat, author: white.account.id, line };
    for (const reader of readers)
      await eventually(() => reader.last("chat.removed")).toEqual(removal);
  };
  const expectHistory = async (texts: string[]) => {
    const tab = await other.tabOf(black);
    await tab.do("chat.join", { chat });
    expect(said(tab)).toEqual(texts);
    const lines = await callerOf(black).ok(`GET /api/board/game/${table}/chat`);
    expect(lines.map((line: Message) => line.text)).toEqual(texts);
  };
  return { white, black, table, first: `one ${table}`, expectRemoved, expectHistory };
}

test("a removed line goes from the pages on every node, and from the history", async () => {
  const { black, table, first, expectRemoved, expectHistory } = await talk();
  const stream = await callerOf(black).stream(`GET /api/board/game/stream/${table}`);
  await stream.until("gameFull");
  const line = idOf(first);
  await moderator.ok(`DELETE /admin/lines/${line}`);
  await expectRemoved(line);
  await expectHistory(["mine", "two"]);
  expect(await moderator.refusal(`DELETE /admin/lines/${line}`)).toBe("not-found");
  await black.do("chat.say", { chat: `table:${table}`, text: "gone" });
  await stream.until("chatLine", { text: "gone" });
});

test.each(["mute", "ban"])("a %s hides the account's lines while it lasts", async (kind) => {
  const { white, first, expectRemoved, expectHistory } = await talk();
  await moderator.ok(`PUT /admin/sanctions/${white.account.id}/${kind}`, { minutes: 5 });
  await expectRemoved(null);
  await expectHistory(["mine"]);
  server.sql("update sanctions set ends_at = ends_at - interval '5 minutes'");
  await expectHistory([first, "mine", "two"]);
});

test("so does a mute from the command line, until it is lifted", async () => {
  const { white, first, expectRemoved, expectHistory } = await talk();
  command(server, "mute", white.account.id);
  await expectRemoved(null);
  await expectHistory(["mine"]);
  command(server, "unmute", white.account.id);
  await expectHistory([first, "mine", "two"]);
});

test("a report shows the chat around its line, or else before it was filed", async () => {
  const { white, black, table } = await chessGame(server);
  const say = (text: string) => white.do("chat.say", { chat: `table:${table}`, text });
  for (let number = 1; number <= 16; number++) await say(String(number));
  const file = async (fields: Message) => {
    const report = { account: white.account.id, reason: "rude", ...fields };
    return (await callerOf(black).ok("POST /reports", report)).id;
  };
  const line = idOf("10");
  const reports = [await file({ line }), await file({ table }), await file({})];
  await say("later");
  const shown = async (id: string) =>
    (await moderator.ok(`GET /admin/reports/${id}`)).lines.map((it: Message) => it.text).join(" ");
  expect(await Promise.all(reports.map(shown))).toEqual([
    "3 4 5 6 7 8 9 10 11 12 13 14",
    "9 10 11 12 13 14 15 16",
    "",
  ]);

  await moderator.ok(`DELETE /admin/lines/${line}`);
  await moderator.ok(`PUT /admin/sanctions/${white.account.id}/mute`, {});
  expect(await shown(reports[0])).toBe("2 3 4 5 6 7 8 9 11 12 13 14");
  expect(await moderator.ok(`GET /admin/reports/${reports[0]}`)).toMatchObject({
    account: { id: white.account.id, guest: true, muted: true },
    reporter: black.account,
    reports: 3,
    line,
  });
  expect((await moderator.ok("GET /admin/reports")).rows[0]).toMatchObject({ line: "10" });
});
