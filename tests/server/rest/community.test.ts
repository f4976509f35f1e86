import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, unexercised, whiteWins } from "../support/caller.ts";
import type { Message, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const guest = () => new Caller(server).asGuest();
const awkward = `'); drop table accounts; -- "\\ <b>{$1}</b> ♞`;

/** The texts of a chat's history, as it is sent on joining. */
async function history(player: Player, chat: string): Promise<string[]> {
  await player.do("chat.join", { chat });
  return player.last("chat")?.lines.map((line: Message) => line.text);
}

test("a mute hides an account's chat until it is cleared", async () => {
  const [loud, quiet] = [await guest(), await guest()];
  const chat = `group:${(await loud.ok("POST /groups", { name: "Club" })).id}`;
  const [speaker, listener] = [await loud.player(), await quiet.player()];
  const relation = `/account/relations/${loud.account.id}`;
  await quiet.ok(`PUT ${relation}`, { kind: "mute" });
  expect(await quiet.ok("GET /account/relations")).toEqual({
    relations: [{ account: loud.account, kind: "mute" }],
  });

  for (const player of [speaker, listener]) await player.do("chat.join", { chat });
  for (const _ of ["sent", "resent"])
    await speaker.do("chat.say", { id: "a", chat, text: awkward });
  await listener.do("chat.say", { chat, text: "so calm" });
  expect(JSON.stringify(listener.received)).not.toContain("drop table");
  expect(await history(listener, chat)).toEqual(["so calm"]);

  await quiet.ok(`DELETE ${relation}`);
  expect(await history(listener, chat)).toEqual([awkward, "so calm"]);
});

test("a block, but not a mute, stops invitations both ways", async () => {
  const [one, other] = [await guest(), await guest()];
  const invite = async (from: Caller, to: Caller) => {
    const seats = [{ side: 2, occupant: "invite", account: to.account.id }];
    return (await (await from.player()).send("table.create", { rules: "chess", seats })).type;
  };
  const line = `PUT /account/relations/${other.account.id}`;
  await one.ok(line, { kind: "mute" });
  expect([await invite(one, other), await invite(other, one)]).toEqual(["ack", "ack"]);
  await one.ok(line, { kind: "block" });
  expect([await invite(one, other), await invite(other, one)]).toEqual(["error", "error"]);

  expect(await other.refusal(line, { kind: "block" })).toBe("malformed-request");
  expect(await one.refusal(line, { kind: "adore" })).toBe("malformed-request");
  expect(await one.refusal("PUT /account/relations/nobody", { kind: "mute" })).toBe("not-found");
});

test("a report keeps its chat line after the room is gone", async () => {
  const [rude, witness] = [await guest(), await guest()];
  const group = await rude.ok("POST /groups", { name: "Club" });
  const chat = `group:${group.id}`;
  const speaker = await rude.player();
  await speaker.do("chat.join", { chat });
  await speaker.do("chat.say", { chat, text: awkward });
  await history(speaker, chat);
  const table = await speaker.create({ rules: "chess" });
  const line = speaker.last("chat")?.lines[0].id;

  const report = { account: rude.account.id, reason: "Rude.\r\nTwice.", table, line };
  const { id } = await witness.ok("POST /reports", report);
  for (const wrong of [
    { account: witness.account.id },
    { table: "a".repeat(12) },
    { line: 9999 },
  ]) {
    expect(await witness.refusal("POST /reports", { ...report, ...wrong })).toBe("not-found");
  }
  await rude.ok(`DELETE /groups/${group.id}`);
  expect(server.sql("select id, reason, table_id, line_text from reports")).toBe(
    `${id}|Rude.\nTwice.|${table}|${awkward}`,
  );
  await eventually(() => server.log).toContain(id);
  expect(await speaker.send("chat.join", { chat })).toMatchObject({ code: "no-such-group" });
});

test("a group shows anyone its tables and their joint standings", async () => {
  const host = await guest();
  const [ann, bob, cat] = [
    await host.player(),
    await (await guest()).player(),
    await (await guest()).player(),
  ];
  const { id } = await host.ok("POST /groups", { name: ` ${awkward} ` });
  const drawn = await ann.create({ rules: "chess", position: "7k/8/8/8/8/8/1q6/K7 w - - 0 1" });
  await bob.join(drawn);
  await ann.play(drawn, 1, "Kxb2");
  const tables = [drawn, await whiteWins(ann, cat), await ann.create({ rules: "chess" })];
  await whiteWins(ann, bob);
  for (const table of [...tables, drawn]) await host.ok(`PUT /groups/${id}/tables/${table}`);

  const group = await new Caller(server).ok(`GET /groups/${id}`);
  expect(group).toMatchObject({ name: awkward, host: host.account, tables });
  expect(group.standings).toEqual([
    { account: ann.account, place: 1, points: 1.5, games: 2, wins: 1 },
    { account: bob.account, place: 2, points: 0.5, games: 1, wins: 0 },
    { account: cat.account, place: 3, points: 0, games: 1, wins: 0 },
  ]);
  expect(await host.ok("GET /account/groups")).toEqual({ groups: [group] });
  for (const path of [`/groups/${id}`, "/account/groups", "/account/export"]) {
    const points = (await host.call(`GET ${path}`)).text.match(/(?<="points":)[^,]+/g);
    expect(points, path).toEqual(["1.5", "0.5", "0"]);
  }
  expect(await host.ok(`GET /players/${ann.account.id}`)).toMatchObject({ wins: 2, draws: 1 });

  const unlink = (table?: string, query = "") =>
    host.ok(`DELETE /groups/${id}/tables/${table}${query}`);
  expect(await unlink(drawn)).toEqual({ ...group, tables: tables.slice(1) });
  expect(await host.ok(`PUT /groups/${id}/tables/${drawn}`)).toEqual(group);
  expect((await unlink(drawn, "?points=drop")).standings).toHaveLength(2);
  const live = tables[2] ?? "";
  await unlink(live);
  await bob.join(live);
  await bob.do("table.resign", { table: live });
  await host.ok(`GET /tables/${live}/result`);
  expect((await host.ok(`GET /groups/${id}`)).standings).toHaveLength(2);
});

test("wins and then fewer games part those with equal points, over more than six games", async () => {
  const host = await guest();
  const organiser = await host.player();
  const { id } = await host.ok("POST /groups", { name: "Club" });
  const players: Player[] = [];
  while (players.length < 5) players.push(await (await guest()).player());
  const [once, twice, drawer, other, loser] = players as [Player, Player, Player, Player, Player];
  const win = { position: "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", move: "Ra8#" };
  const draw = { position: "7k/8/8/8/8/8/1q6/K7 w - - 0 1", move: "Kxb2" };
  const games = [
    [once, loser, win],
    [once, loser, win],
    [twice, loser, win],
    [twice, loser, win],
    [loser, twice, win],
    ...Array.from({ length: 4 }, () => [drawer, other, draw] as const),
  ] as const;
  for (const [white, black, { position, move }] of games) {
    const table = await organiser.create({ rules: "chess", position, seats: [] });
    await host.ok(`PUT /groups/${id}/tables/${table}`);
    for (const each of [white, black]) await each.join(table);
    await white.play(table, 1, move);
    await host.ok(`GET /tables/${table}/result`);
    await host.ok(`DELETE /groups/${id}/tables/${table}`);
  }
  const { standings } = await host.ok(`GET /groups/${id}`);
  const of = ({ account }: Player) =>
    standings.find((row: Message) => row.account.id === account.id);
  expect(players.map((player) => of(player).points)).toEqual([2, 2, 2, 2, 1]);
  expect(players.map((player) => of(player).place)).toEqual([1, 2, 3, 3, 5]);
});

test("only its host changes a group, and only with the host's own tables", async () => {
  const [host, stranger] = [await guest(), await guest()];
  const { id } = await host.ok("POST /groups", { name: "Club" });
  const table = await (await stranger.player()).create({ rules: "chess" });
  const link = `/groups/${id}/tables/${table}`;
  for (const line of [`PUT ${link}`, `DELETE ${link}`, `DELETE /groups/${id}`]) {
    expect(await stranger.refusal(line)).toBe("not-host");
  }
  expect(await host.refusal(`PUT ${link}`)).toBe("not-host");
  expect(await host.refusal(`PUT /groups/${id}/tables/abcdefghijkm`)).toBe("not-found");
  expect(await host.refusal("GET /groups/abcdefghijkm")).toBe("not-found");
});

test("text with a control character, or of the wrong length, is refused with the cause", async () => {
  const host = await guest();
  const message = async (name: string) => (await host.call("POST /groups", { name })).body.message;
  for (const control of ["\0", "\n", "\x1b", "\x7f", "\x85", "\u2028", "\u202e", "\u2066"]) {
    expect(await message(`a${control}b`)).toContain("control character");
  }
  for (const name of [" ", "♞".repeat(61)]) expect(await message(name)).toContain("1 to 60");
  await host.ok("POST /groups", { name: "♞".repeat(60) });
  for (const name of ["%00", "%ff", "%0d%0aX:y", "%zz"]) {
    expect(await host.refusal(`GET /players/${name}`)).toBe("malformed-request");
  }
});

test("every operation on the community has been exercised", () => {
  expect(unexercised("community")).toEqual([]);
});
