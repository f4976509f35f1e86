// What people do together beyond moving: seeking, challenging, watching, talking, going away.
import { afterAll, beforeAll, expect, test } from "vitest";
import { chessGame, matched, Player, said } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const guest = () => new Player(server).connect();
const bullet = { initial_ms: 60_000, increment_ms: 0 };

const occupants = (player: Player, table: string): string[] =>
  player.log(table).flatMap(({ occupant }) => (occupant ? [occupant.kind] : []));

async function block(player: Player, other: Player, kind = "block"): Promise<void> {
  const response = await fetch(`${server.url}/api/v1/account/relations/${other.account.id}`, {
    method: "PUT",
    headers: { cookie: player.cookie, "content-type": "application/json" },
    body: JSON.stringify({ kind }),
  });
  expect(response.ok, await response.text()).toBe(true);
}

test("two seekers meet, and one who cancelled or left is not seated", async () => {
  const seek = { rules: "chess", clock: bullet, fill_after_s: 3600 };
  const [cancelled, gone, first, second] = [
    await guest(),
    await guest(),
    await guest(),
    await guest(),
  ];
  await cancelled.do("seek.start", seek);
  await cancelled.do("seek.cancel");
  await gone.do("seek.start", seek);
  gone.socket.close();
  await eventually(() => server.metric("seekers")).toBe(0);
  await first.do("seek.start", seek);
  await second.do("seek.start", seek);

  const table = await matched(first);
  expect(await matched(second)).toBe(table);
  expect(first.last("table.update")).toMatchObject({ status: "playing", abortable: true });
  expect(first.last("table.update")?.first_move_ms).toBeGreaterThan(0);
  for (const each of [cancelled, await gone.connect()]) {
    await each.do("lobby.watch");
    expect(each.last("lobby")?.mine).toEqual([]);
  }
});

test("a lone seeker gets the AI, and a guest cannot seek a rated game", async () => {
  const player = await guest();
  const rated = await player.send("seek.start", { rules: "chess", clock: bullet, rated: true });
  expect(rated.code).toBe("not-allowed");
  await player.do("seek.start", { rules: "classic", sides: "135", fill_after_s: 0 });
  expect(occupants(player, await matched(player))).toEqual(["person", "ai", "ai"]);
});

test("a challenge shows in its receiver's lobby, unless they block its sender", async () => {
  const [host, friend] = [await guest(), await guest()];
  await friend.do("lobby.watch");
  const challenge = (account: string) => ({
    rules: "chess",
    listed: false,
    seats: [
      { side: 1, occupant: "me" },
      { side: 2, occupant: "invite", account },
    ],
  });
  const table = await host.create(challenge(friend.account.id));
  await eventually(() => friend.last("lobby")?.mine[0]?.seats[1].invited).toEqual(friend.account);
  await friend.do("table.decline", { table });
  await eventually(() => host.log(table).at(-1)?.reason).toBe("declined");

  await block(friend, host);
  for (const account of [friend.account.id, "nobody"]) {
    expect((await host.send("table.create", challenge(account))).code).toBe("no-such-account");
  }
});

test("an agreed draw, and a rematch that both ask for at once", async () => {
  const { white, black, table } = await chessGame(server);
  await white.do("table.offer", { table, seq: 4, offer: "stop" });
  await eventually(() => black.last("table.update")?.offers).toEqual([
    { offer: "stop", sides: [1] },
  ]);
  await black.do("table.offer", { table, seq: 5, offer: "stop" });
  expect(black.log(table).at(-1)?.outcome.reason).toBe("agreement");

  const acks = await Promise.all([white, black].map((each) => each.do("table.rematch", { table })));
  const next = acks[0]?.table;
  expect(acks[1]?.table).toBe(next);
  expect(white.last("table.rematch")?.next).toBe(next);
  await black.watch(next);
  await black.play(next, 1, "e4");
});

test("players and spectators talk apart, text stays text, and the watchers are counted", async () => {
  const { white, black, table } = await chessGame(server);
  const [fan, other] = [await guest(), await guest()];
  const chat = `table:${table}`;
  for (const each of [fan, other]) await each.watch(table);
  await eventually(() => white.last("table.watchers")?.count).toBe(2);
  for (const each of [black, fan]) await each.do("chat.join", { chat });

  const text = `<b>"gl" é😀</b>'); drop table chat; --`;
  await white.do("chat.say", { id: "once", chat, text });
  await white.do("chat.say", { id: "once", chat, text });
  await other.do("chat.say", { chat, text: "Qh5 wins" });
  await white.do("chat.join", { chat });
  await Promise.all([black.do("ping"), fan.do("ping")]);
  expect(said(white)).toEqual([text]);
  expect(new Set(said(black))).toEqual(new Set([text]));
  expect(said(fan)).toEqual(["Qh5 wins"]);

  await block(fan, other, "mute");
  await other.do("chat.say", { chat, text: "muted" });
  await fan.do("ping");
  expect(said(fan)).toEqual(["Qh5 wins"]);
  await fan.do("chat.say", { chat, text: "1.\te4\t" });
  expect(said(fan).at(-1)).toBe("1. e4");
  expect((await fan.send("chat.say", { chat, text: "a\nb" })).code).toBe("malformed-message");
  expect((await fan.send("chat.join", { chat: `group:${table}` })).code).toBe("no-such-group");

  other.socket.close();
  await eventually(() => white.last("table.watchers")?.count).toBe(1);
});

test("a rematch that was declined or withdrawn can be offered again, from the same position", async () => {
  const position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
  const { white, black, table } = await chessGame(server, { position });
  await white.play(table, 1, "Ra8#");
  const declined = (await white.do("table.rematch", { id: "offer", table })).table;
  await black.do("table.decline", { table: declined });
  expect((await white.do("table.rematch", { id: "offer", table })).table).toBe(declined);
  const withdrawn = (await black.do("table.rematch", { table })).table;
  await black.do("table.close", { table: withdrawn });

  const acks = await Promise.all([white, black].map((each) => each.do("table.rematch", { table })));
  const next = acks[0]?.table;
  expect(acks[1]?.table).toBe(next);
  expect(new Set([declined, withdrawn, next]).size).toBe(3);
  await black.watch(next);
  expect(black.last("table.update")?.status).toBe("playing");
  expect(black.log(next)[0]?.position).toBe(position);
});

test("a table says whether its start was drawn, and whether an invitation was declined", async () => {
  const [host, friend] = [await guest(), await guest()];
  const [drawn] = host.log(await host.create({ rules: "chess960" }));
  const [chosen] = host.log(await host.create({ rules: "chess960", position: drawn?.position }));
  expect([drawn?.drawn, chosen?.drawn]).toEqual([true, undefined]);

  const seats = [{ side: 3, occupant: "invite", account: friend.account.id }];
  const table = await host.create({ rules: "classic", sides: "135", seats });
  await friend.do("table.decline", { table });
  await eventually(() => host.log(table).at(-1)).toMatchObject({ side: 3, declined: true });
});

test("a host without a seat talks with the players, unless they are all AIs", async () => {
  const [host, player, fan] = [await guest(), await guest(), await guest()];
  const table = await host.create({ rules: "chess", seats: [] });
  const chat = `table:${table}`;
  await player.join(table);
  for (const each of [host, player, fan]) await each.do("chat.join", { chat });
  await player.do("chat.say", { chat, text: "when do we start?" });
  await host.do("chat.say", { chat, text: "soon" });
  for (const each of [player, fan]) await each.do("ping");
  expect(said(host)).toEqual(["when do we start?", "soon"]);
  expect([said(player), said(fan)]).toEqual([said(host), []]);

  const seats = [1, 2].map((side) => ({ side, occupant: "ai", level: 1 }));
  const exhibition = await host.create({ rules: "chess", seats });
  await host.do("chat.join", { chat: `table:${exhibition}` });
  expect(host.last("chat")?.room).toBe("spectators");
  await host.send("table.close", { table: exhibition });
});

test("whoever leaves the site is no longer ready, and the game waits for them", async () => {
  const [host, rival] = [await guest(), await guest()];
  const table = await host.create({ rules: "chess", clock: bullet, ready_check: true });
  // Sent together, and without watching the table.
  await Promise.all([
    rival.do("table.sit", { table }),
    rival.do("table.ready", { table, ready: true }),
  ]);
  rival.socket.terminate();
  await eventually(() => host.log(table).at(-1)).toMatchObject({ side: 2, ready: false });
  await host.do("table.ready", { table, ready: true });
  expect(host.last("table.update")?.status).toBe("waiting");

  await (await rival.connect()).do("table.ready", { table, ready: true });
  await eventually(() => host.last("table.update")?.status).toBe("playing");
  await host.do("table.abort", { table });
});

test("a player who leaves has a visible grace, then a stand-in, and gets the seat back", async () => {
  const { white, black, table } = await chessGame(server, { clock: bullet });
  await white.play(table, 1, "e4");
  await black.play(table, 2, "e5");
  white.socket.terminate();
  await eventually(() => black.last("table.update")?.absent?.[0].grace_ms).toBeGreaterThan(0);
  await eventually(() => black.notation(table)).toHaveLength(3);
  expect(black.last("table.update")?.absent).toEqual([{ side: 1, presence: "stand-in" }]);

  await (await white.connect()).watch(table);
  await eventually(() => black.last("table.update")?.absent).toBeUndefined();
  await black.play(table, 2, "h6");
  await white.do("table.resign", { table });
});

test("lag is refunded by the server's own measure of the round trip", async () => {
  const slow = new Player(server);
  const pinged = new Promise<Buffer>((resolve) => (slow.onPing = resolve));
  const connected = performance.now();
  await slow.connect({ autoPong: false });
  const ping = await pinged;
  const seats = [
    { side: 1, occupant: "me" },
    { side: 2, occupant: "ai" },
  ];
  const table = await slow.create({ rules: "chess", clock: bullet, seats });
  const thought = (ms: number) =>
    eventually(async () => {
      await slow.watch(table);
      return slow.last("table.update")?.clocks_ms[0];
    }).toBeLessThan(60_000 - ms);
  // The pong is held back until the server's own clock has run for 300 ms.
  await thought(300);
  slow.socket.pong(ping);
  await slow.do("ping");
  const longestTrip = Math.ceil(performance.now() - connected);
  await thought(longestTrip + 50);

  const { seq } = await slow.play(table, 1, "e4");
  const { lag, at, clock_ms: clock, excused_ms: excused = 0 } = slow.log(table)[seq - 1] ?? {};
  expect(lag.refund_ms).toBeGreaterThanOrEqual(299);
  expect(lag.refund_ms).toBeLessThanOrEqual(longestTrip + 1);
  expect(lag.quota_ms).toBe(4 * 390 - lag.refund_ms);
  expect(clock).toBe(60_000 - (at - slow.log(table)[3]?.at - excused) + lag.refund_ms);
});
