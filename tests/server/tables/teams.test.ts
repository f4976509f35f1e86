// Allies sit together, talk among themselves, and share a result.
import { afterAll, beforeAll, expect, test } from "vitest";
import { aiSeats, ME } from "../seats/fixtures.ts";
import { blitz, Caller, password } from "../support/caller.ts";
import { type Message, matched, Player, playToEnd, said } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const anyone = new Caller(server);
const guest = () => new Player(server).connect();
const pairs = { rules: "classic", sides: "14v25v36" };

async function sit(player: Player, table: string, side: number): Promise<void> {
  await player.watch(table);
  await player.do("table.sit", { table, side });
}

/** Where the person last sat down or was invited to. */
function sideOf(player: Player, table: string, person = player): number {
  const names = (event: Message) =>
    (event.occupant?.account ?? event.account)?.id === person.account.id;
  return player.log(table).findLast(names)?.side;
}

test("invited allies play to the goal, share a place, and are allies in the rematch", async () => {
  const [host, friend] = [await guest(), await guest()];
  const invitation = { side: 4, occupant: "invite", account: friend.account.id };
  const seats = [ME, invitation, ...aiSeats("2356")];
  const table = await host.create({ ...pairs, goal: 12, seats });
  await friend.do("lobby.watch");
  await eventually(() => friend.last("lobby")?.mine).toMatchObject([{ sides: pairs.sides }]);
  await friend.join(table);

  const { reason, places } = await playToEnd(table, { 1: host, 4: friend });
  expect(reason).toBe("goal");
  expect(places.slice(3)).toEqual(places.slice(0, 3));
  expect(Math.max(...places)).toBeLessThanOrEqual(3);
  const result = await anyone.ok(`GET /tables/${table}/result`);
  expect(result.seats.map((seat: Message) => seat.team)).toEqual([1, 2, 3, 1, 2, 3]);
  expect((await anyone.ok(`GET /tables/${table}/game.json`)).sides).toBe(pairs.sides);

  const next = (await host.do("table.rematch", { table })).table;
  await host.watch(next);
  expect(host.log(next)[0]).toMatchObject({ sides: pairs.sides, goal: 12 });
  expect([sideOf(host, next), sideOf(host, next, friend)]).toEqual([2, 5]);
});

test("a team's chat opens with the game, and only its seats hear or read it", async () => {
  const [host, ally, rival, fan] = [await guest(), await guest(), await guest(), await guest()];
  const table = await host.create({ ...pairs, seats: [ME, ...aiSeats("356")] });
  const chat = `team:${table}`;
  const refusals = async (player: Player, where = chat) => [
    (await player.send("chat.join", { chat: where })).code,
    (await player.send("chat.say", { chat: where, text: "hello" })).code,
  ];
  // The later rival first has the ally's seat.
  await sit(rival, table, 4);
  expect(await refusals(rival)).toEqual(["not-started", "not-started"]);
  await rival.do("table.sit", { table, side: 2 });
  await sit(ally, table, 4);
  expect(await refusals(fan)).toEqual(["not-seated", "not-seated"]);
  const alone = await fan.create({ rules: "training" });
  expect(await refusals(fan, `team:${alone}`)).toEqual(["not-allowed", "not-allowed"]);

  for (const each of [ally, rival]) await each.do("chat.join", { chat });
  for (const each of [ally, rival, fan]) await each.do("chat.join", { chat: `table:${table}` });
  await host.do("chat.say", { id: "plan", chat, text: "take the core" });
  await eventually(() => ally.last("chat")).toMatchObject({ chat, room: "team", history: false });
  await rival.do("chat.say", { chat, text: "ours" });
  // A resend to another room does not carry the line there.
  await host.send("chat.say", { id: "plan", chat: `table:${table}`, text: "take the core" });
  await host.do("chat.say", { chat: `table:${table}`, text: "good luck" });
  await eventually(() => said(rival)).toEqual(["ours", "good luck"]);
  await eventually(() => said(ally)).toEqual(["take the core", "good luck"]);
  await fan.do("ping");
  expect(said(fan)).toEqual([]);

  await host.do("table.abort", { table });
  await server.stop();
  await server.start();
  const history = async (player: Player) => {
    await (await player.connect()).do("chat.join", { chat });
    return player.last("chat")?.lines.map((line: Message) => line.text);
  };
  expect([await history(ally), await history(rival)]).toEqual([["take the core"], ["ours"]]);
});

test("a team's lines are exported, can be reported, and go with their author", async () => {
  const [ann, bob] = [await new Caller(server).register("Ann"), await new Caller(server).asGuest()];
  const [host, ally] = [await ann.player(), await bob.player()];
  const table = await host.create({ ...pairs, seats: [ME, ...aiSeats("2356")] });
  await ally.join(table);
  const chat = `team:${table}`;
  await host.do("chat.say", { chat, text: "you fool" });
  await ally.do("chat.join", { chat });

  const line = ally.last("chat")?.lines[0].id;
  await bob.ok("POST /reports", { account: ann.account.id, reason: "Rude.", table, line });
  expect(server.admin("reports").stdout).toContain("you fool");
  expect((await ann.ok("GET /account/export")).chat).toMatchObject([
    { room: `${chat}:1`, text: "you fool" },
  ]);

  await host.do("table.abort", { table });
  await ann.ok("POST /account/delete", { password });
  await ally.do("chat.join", { chat });
  expect(ally.last("chat")?.lines).toEqual([]);
});

test("friends who seek as a party wait for each other, and are seated as allies", async () => {
  const [one, other, stranger] = [await guest(), await guest(), await guest()];
  const seek = { ...pairs, fill_after_s: 0 };
  const party = { code: "k3x9wq", size: 2 };
  await one.do("seek.start", { ...seek, party });
  await stranger.do("seek.start", seek);
  await matched(stranger);
  expect(one.last("seek.ended")).toBeUndefined();

  await other.do("seek.start", { ...seek, party });
  const table = await matched(one);
  expect(await matched(other)).toBe(table);
  expect(Math.abs(sideOf(one, table) - sideOf(other, table))).toBe(3);

  for (const unfit of [{ party: { ...party, size: 3 } }, { party, sides: "123456" }]) {
    expect((await one.send("seek.start", { ...seek, ...unfit })).code).toBe("not-allowed");
  }
});

test("allies are rated, counted and ranked in a group against their rivals alone", async () => {
  const members = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((side) => new Caller(server).register(`Side${side}`)),
  );
  const players = await Promise.all(members.map((member) => member.player()));
  const [owner, host] = [members[0] as Caller, players[0] as Player];
  const rated = { ...pairs, clock: blitz, rated: true };
  expect((await host.send("table.create", { ...rated, goal: 1 })).message).toContain("usual goal");
  const table = await host.create(rated);
  for (const other of players.slice(1)) await other.join(table);
  const group = (await owner.ok("POST /groups", { name: "Club" })).id;
  await owner.ok(`PUT /groups/${group}/tables/${table}`);
  // Side 1 wins with the team that it has left.
  for (const side of [1, 3, 6, 2, 5]) await players[side - 1]?.do("table.resign", { table });

  const { seats } = await anyone.ok(`GET /tables/${table}/result`);
  expect(seats.map((seat: Message) => seat.place)).toEqual([1, 2, 3, 1, 2, 3]);
  const changes = seats.map((seat: Message) => seat.rating.after - 1500);
  expect(changes).toEqual([247, 0, -247, 247, 0, -247]);
  expect(await anyone.ok("GET /players/Side1")).toMatchObject({ games: 1, wins: 1, draws: 0 });
  const { standings } = await anyone.ok(`GET /groups/${group}`);
  expect(standings.map((each: Message) => each.points)).toEqual([1, 1, 0.5, 0.5, 0, 0]);
  expect(standings.map((each: Message) => each.wins)).toEqual([1, 1, 0, 0, 0, 0]);
});
