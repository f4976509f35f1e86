import { afterAll, beforeAll, expect, test } from "vitest";
import { blockCommitOf, commitIsWaiting } from "../support/commits.ts";
import { chessGame, type Message, Player, schemaFaults } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { storedEvents } from "../support/stored_log.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const guest = () => new Player(server).connect();

test("two guests play to mate over WS and WSS, and a late spectator gets every event", async () => {
  const clock = { initial_ms: 600_000, increment_ms: 0 };
  const { white, black, table } = await chessGame(server, { clock });
  await white.play(table, 1, "f2f3");
  await black.play(table, 2, "e5");
  const spectator = await guest();
  await spectator.watch(table);
  await white.play(table, 1, "g4");
  await black.play(table, 2, "d8h4");

  await eventually(() => spectator.last("table.update")?.status).toBe("finished");
  expect(spectator.notation(table)).toEqual(["f3", "e5", "g4", "Qh4#"]);
  expect(spectator.log(table).at(-1)?.outcome).toEqual({ reason: "checkmate", places: [2, 1] });
  expect(spectator.log(table)).toEqual(black.log(table));

  const pgn = await (await fetch(`${server.url}/api/v1/tables/${table}/game.pgn`)).text();
  expect(pgn).toContain(`[White "${white.account.name}"]`);
  expect(pgn).toContain('[TimeControl "600+0"]');
  expect(pgn).toMatch(/1\. f3 {\[%clk 0:10:00\]} .*e5.*g4.*Qh4#.*0-1/s);
  const file = await fetch(`${server.url}/api/v1/tables/${table}/game.json`);
  expect(await file.text()).toContain("d8h4");
});

test("an illegal, out-of-turn, stale or foreign action gets its error and stores nothing", async () => {
  const { white, black, table } = await chessGame(server);
  const { seq } = await white.play(table, 1, "e4");
  const act = async (player: Player, action: string, answered = seq) =>
    (await player.send("table.act", { table, seq: answered, action })).code;

  expect(await act(black, "e7e4")).toBe("illegal-action");
  expect(await act(black, "<b>\u0000é")).toBe("malformed-action");
  expect(await act(black, "resign:1")).toBe("illegal-action");
  expect(await act(white, "d4")).toBe("out-of-turn");
  expect(await act(black, "e5", seq - 1)).toBe("stale");
  expect(await act(await guest(), "e5")).toBe("not-seated");
  expect((await black.send("table.resign", { table: "aaaaaaaaaaaa" })).code).toBe("no-such-table");
  expect(storedEvents(server, table)).toHaveLength(seq);
  expect(await act(black, "e5")).toBeUndefined();
});

const table = "aaaaaaaaaaaa";
test.each<[Message, string]>([
  [{ id: "1" }, "'type' is missing"],
  [{ id: "1", type: "ping", extra: 1 }, "'extra' is not a field"],
  [{ id: "1", type: "table.act", table, seq: "4", action: "e4" }, "'seq' must be a whole number"],
  [{ id: "1", type: "table.act", table, seq: 1e30, action: "e4" }, "'seq' must be a whole number"],
  [{ id: "1", type: "table.act", table, seq: 4, action: 5 }, "'action' must be a string"],
  [{ id: "1", type: "table.watch", table: "../x" }, "'table' must be 12"],
  [{ id: "1", type: "table.offer", table, seq: 4, offer: "bribe" }, "'offer' must be"],
  [{ id: "1", type: "chat.join", chat: `room:${table}` }, "'chat' must be"],
  [{ id: "1", type: "chat.say", chat: `table:${table}`, text: "é".repeat(401) }, "1 to 400"],
  [{ id: "1", type: "seek.start", rules: "chess", clock: { days: 15 } }, "'clock.days'"],
  [{ id: "1", type: "table.sit", table, side: 7 }, "'side' must be a whole number from 1 to 6"],
  [{ id: "1", type: "table.create", rules: "chess", clock: 5 }, "'clock' must be a JSON object"],
  [{ id: "1", type: "table.create", rules: "chess", seats: [{ side: 1 }] }, "'seats[0].occupant'"],
  [{ id: "1", type: "table.create", rules: "classic", rounds: 9 }, "from 10 to 500"],
  [{ id: "1", type: "table.seat-ai", table, side: 1, level: 9 }, "'level' must be a whole number"],
  [{ id: "1", type: "table.seat-ai", table, side: 1, ai: {} }, "'ai' is not a field"],
  [{ id: "1", type: "table.hint", table, seq: 4, lines: 6 }, "'lines' must be a whole number"],
  [{ id: "1", type: "lobby.watch", filter: { show: "full" } }, "'filter.show' must be 'open' or"],
  [{ id: "1", type: "lobby.watch", filter: { after: 5 } }, "'filter.after' must be"],
  [{ id: "1", type: "seek.start", rules: "chess", party: { code: "a", size: 1 } }, "'party.size'"],
])("the schema and the server both refuse %j", async (message, cause) => {
  expect(schemaFaults("ClientMessage", message)).not.toBe("");
  const answer = await (await guest()).sendText(JSON.stringify(message), "1");
  expect(answer).toMatchObject({ code: "malformed-message" });
  expect(answer.message).toContain(cause);
});

test("a message without a usable id is refused, and the socket lives on", async () => {
  const player = await guest();
  for (const text of ["", "{", "[]", "null", '{"type":"ping"}', '{"id":"a b"}', "[".repeat(9000)]) {
    expect(await player.sendText(text, null)).toMatchObject({ code: "malformed-message" });
  }
  expect((await player.sendText('{"id":"x","type":"nope"}', "x")).code).toBe("unknown-type");
  expect((await player.send("table.create", { rules: "go" })).code).toBe("unknown-rules");
  expect((await player.send("table.create", { rules: "chess", position: "x" })).code).toBe(
    "invalid-setup",
  );
  await player.do("ping");
});

test("binary, oversized and non-UTF-8 messages each close the socket with their code", async () => {
  const closeCodeAfter = async (data: Buffer, binary: boolean) => {
    const player = await guest();
    player.socket.send(data, { binary });
    await eventually(() => player.closeCode).toBeDefined();
    return player.closeCode;
  };
  expect(await closeCodeAfter(Buffer.from("{}"), true)).toBe(1003);
  expect(await closeCodeAfter(Buffer.from([0xff]), false)).toBe(1007);
  expect(await closeCodeAfter(Buffer.alloc(20_000, " "), false)).toBe(1009);
});

test("a resent create or move does nothing, and is acknowledged as before", async () => {
  const player = await guest();
  const create = { id: "create", rules: "training", seats: [{ side: 1, occupant: "me" }] };
  const created = await player.do("table.create", create);
  const act = { id: "act", table: created.table, seq: 3, action: "d31d33" };
  const acted = await player.do("table.act", act);

  await player.connect();
  expect(await player.do("table.create", create)).toEqual(created);
  expect(await player.do("table.act", act)).toEqual(acted);
  await player.watch(created.table);
  expect(player.notation(created.table)).toHaveLength(1);
});

test("two tabs on one seat both move, and one move counts", async () => {
  const { white, black, table } = await chessGame(server);
  const tab = new Player(server);
  tab.cookie = white.cookie;
  await tab.connect();
  const answers = await Promise.all([
    white.send("table.act", { table, seq: 4, action: "e4" }),
    tab.send("table.act", { table, seq: 4, action: "d4" }),
  ]);
  expect(answers.map((answer) => answer.code ?? answer.type).sort()).toEqual(["ack", "stale"]);
  await black.play(table, 2, "h6");
  expect(black.notation(table)).toHaveLength(2);
});

/** White is to move with two seconds left, and the commit of whatever comes next is held up. */
async function raceWithTheFlag() {
  const game = await chessGame(server, { clock: { initial_ms: 2000, increment_ms: 0 } });
  const { white, black, table } = game;
  const release = await blockCommitOf(server, table, 7);
  await white.play(table, 1, "e4");
  const { seq } = await black.play(table, 2, "e5");
  return { ...game, release, move: () => white.send("table.act", { table, seq, action: "d4" }) };
}

test("a move that comes while its flag is being stored is too late, for everyone", async () => {
  const { white, black, table, release, move } = await raceWithTheFlag();
  await commitIsWaiting(server);
  const answer = move();
  await white.do("ping");
  expect(white.notation(table)).toEqual(["e4", "e5"]);
  release();
  expect((await answer).code).toBe("game-over");
  await eventually(() => black.notation(table)).toEqual(["e4", "e5", "timeout:1"]);
  expect(white.notation(table)).toEqual(black.notation(table));
});

test("a move that is still being stored when its flag is due was in time, for everyone", async () => {
  const { white, black, table, release, move } = await raceWithTheFlag();
  const answer = move();
  // A commit counts as an outage only after five seconds, which is well past the flag.
  await eventually(() => black.last("status")?.available).toBe(false);
  release();
  expect((await answer).type).toBe("ack");
  await black.play(table, 2, "d5");
  await eventually(() => white.notation(table)).toEqual(["e4", "e5", "d4", "d5"]);
});

test("six people ask for one seat, and one gets it", async () => {
  const table = await (await guest()).create({ rules: "classic" });
  const rivals = await Promise.all(Array.from({ length: 6 }, guest));
  const answers = await Promise.all(
    rivals.map((each) => each.send("table.sit", { table, side: 2 })),
  );
  expect(answers.filter((answer) => answer.type === "ack")).toHaveLength(1);
  expect(answers.filter((answer) => answer.code === "seat-taken")).toHaveLength(5);
});

test("the lobby follows listed tables, and shows a private one to its host alone", async () => {
  const [host, visitor] = [await guest(), await guest()];
  await host.do("lobby.watch");
  await visitor.do("lobby.watch");
  const ids = (player: Player, list: string) =>
    player.last("lobby")?.[list].map((summary: Message) => summary.id);

  const hidden = await host.create({ rules: "chess", listed: false });
  const listed = await host.create({ rules: "classic", sides: "135" });
  await eventually(() => ids(visitor, "tables")).toContain(listed);
  expect(ids(visitor, "tables")).not.toContain(hidden);
  expect(ids(visitor, "mine")).toEqual([]);
  await eventually(() => ids(host, "mine").sort()).toEqual([hidden, listed].sort());

  await host.do("table.close", { table: listed });
  await eventually(() => ids(visitor, "tables")).not.toContain(listed);
});

test("a burst of creates stops at the host's limit", async () => {
  const host = await guest();
  const create = () => host.send("table.create", { rules: "chess", listed: false });
  const answers = await Promise.all(Array.from({ length: 30 }, create));
  expect(answers.filter((answer) => answer.type === "ack")).toHaveLength(20);
  expect(answers.filter((answer) => answer.code === "limit-reached")).toHaveLength(10);
});

test("a socket that stops watching hears no more of the table", async () => {
  const { white, black, table } = await chessGame(server);
  await black.do("table.unwatch", { table });
  await white.play(table, 1, "e4");
  await black.do("ping");
  expect(black.notation(table)).toEqual([]);
});

test("a reader that falls far behind is dropped, and its table does not notice", async () => {
  const host = await guest();
  const table = await host.create({ rules: "classic" });
  for (let i = 0; i < 200; i++) await host.do("table.sit", { table, side: 2 + (i % 2) });
  const sockets = () => server.metric("sockets");
  const others = await sockets();

  const slow = await guest();
  slow.socket.pause();
  for (let id = 0; id < 1000; id++) {
    slow.socket.send(JSON.stringify({ type: "table.watch", id: String(id), table }));
  }
  await eventually(sockets).toBe(others);
  expect(await server.metric('overflows_total{queue="outbox"}')).toBe(1);
  await host.do("table.sit", { table, side: 4 });
  slow.socket.terminate();
});

test("the server flags a player who does not move", async () => {
  const clock = { initial_ms: 1000, increment_ms: 0 };
  const { white, black, table } = await chessGame(server, { clock });
  await white.play(table, 1, "e4");
  await black.play(table, 2, "e5");
  await eventually(() => black.log(table).at(-1)?.outcome).toEqual({
    reason: "timeout",
    places: [2, 1],
  });
  expect(black.last("table.update")?.clocks_ms).toEqual([0, 1000]);
});

test("the AI answers a person, from either side and in Chess960", async () => {
  const player = await guest();
  const seats = [
    { side: 1, occupant: "ai", level: 2 },
    { side: 2, occupant: "me" },
  ];
  const table = await player.create({ rules: "chess960", seats });
  await player.play(table, 2, "a6");
  await eventually(() => player.notation(table)).toHaveLength(3);
  await player.do("table.resign", { table });
  expect(player.log(table).at(-1)?.outcome).toEqual({ reason: "resignation", places: [1, 2] });
});

test("the AI claims a draw when it is behind", async () => {
  const player = await guest();
  const seats = [
    { side: 1, occupant: "me" },
    { side: 2, occupant: "ai" },
  ];
  const table = await player.create({
    rules: "chess",
    position: "7k/8/8/8/8/8/8/KQ6 w - - 99 80",
    seats,
  });
  await player.play(table, 1, "Qb2+");
  await eventually(() => player.log(table).at(-1)?.outcome?.reason).toBe("fifty-move");
});

test("the AI claims a draw that its own move allows, before the person can play on", async () => {
  const player = await guest();
  const seats = [
    { side: 1, occupant: "me" },
    { side: 2, occupant: "ai", level: 8 },
  ];
  const position = "7k/8/8/8/8/8/8/KQ6 b - - 99 80";
  const table = await player.create({ rules: "chess", position, seats });
  await eventually(() => player.log(table).at(-1)?.outcome?.reason).toBe("fifty-move");
  expect(player.notation(table)).toHaveLength(2);
});

test.each([
  ["classic", "123456"],
  ["training", "1"],
  ["asgard", "123456"],
  ["rubik", "123456"],
  ["hodge", "12"],
])("AI seats play %s to its final places", async (rules, sides) => {
  const watcher = await guest();
  const seats = Array.from(sides, (side) => ({ side: Number(side), occupant: "ai", level: 2 }));
  const table = await watcher.create({ rules, rounds: 10, seats });
  await eventually(() => watcher.last("table.update")?.status).toBe("finished");
  const places = watcher.log(table).at(-1)?.outcome.places;
  expect(places).toContain(1);
  expect(places.filter(Boolean)).toHaveLength(sides.length);
});
