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
  await eventually(() => gone.closeCode).toBeDefined();
  await first.do("seek.start", seek);
  await second.do("seek.start", seek);

  const table = await matched(first);
  expect(await matched(second)).toBe(table);
  expect(first.last("table.update")).toMatchObject({ status: "playing", abortable: true });
  expect(first.last("table.update")?.first_move_ms).toBeGreaterThan(0);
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
  expect(said(fan)).not.toContain("muted");
  expect((await fan.send("chat.say", { chat, text: "a\nb" })).code).toBe("malformed-message");
  expect((await fan.send("chat.join", { chat: `group:${table}` })).code).toBe("no-such-group");

  other.socket.close();
  await eventually(() => white.last("table.watchers")?.count).toBe(1);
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
  let answered = false;
  slow.onPing = (data) => {
    setTimeout(() => slow.socket.pong(data, true, () => (answered = true)), 300);
  };
  await slow.connect({ autoPong: false });
  const seats = [
    { side: 1, occupant: "me" },
    { side: 2, occupant: "ai" },
  ];
  const table = await slow.create({ rules: "chess", clock: bullet, seats });
  const started = Date.now();
  await eventually(() => answered && Date.now() > started + 400).toBe(true);
  const { seq } = await slow.play(table, 1, "e4");
  const { lag, at, clock_ms: clock } = slow.log(table)[seq - 1] ?? {};
  expect(lag.refund_ms).toBeGreaterThanOrEqual(299);
  expect(lag.quota_ms).toBe(4 * 390 - lag.refund_ms);
  expect(clock).toBe(60_000 - (at - slow.log(table)[3]?.at) + lag.refund_ms);
});
