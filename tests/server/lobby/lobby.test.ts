// The lobby's lists when they are long, and the room that one address can take.
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { program } from "../lichess/fixtures.ts";
import { Caller } from "../support/caller.ts";
import { type Message, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const guest = () => new Player(server).connect();
const ids = (tables: Message[]): string[] => tables.map(({ id }) => id);
const me = { side: 1, occupant: "me" };

/** Has new hosts open 120 tables. */
async function flood(fields: Message): Promise<void> {
  for (let hosts = 0; hosts < 6; hosts++) {
    const host = await guest();
    await Promise.all(Array.from({ length: 20 }, () => host.do("table.create", fields)));
  }
}

async function lobbyOf(player: Player, fields: Message = {}): Promise<Message> {
  await player.do("lobby.watch", fields);
  return player.last("lobby") ?? {};
}

test("an open seat stays listed after 120 newer games, which filters and pages reach", async () => {
  const [host, reader, other] = [await guest(), await guest(), await guest()];
  const open = await host.create({ rules: "classic" });
  await flood({ rules: "chess", seats: [me, { side: 2, occupant: "ai" }] });

  const first = await lobbyOf(reader);
  expect(ids(first.tables)).toContain(open);
  expect(first.page.total).toBe(121);
  const second = await lobbyOf(reader, { filter: { after: first.page.next } });
  expect(new Set(ids([...first.tables, ...second.tables])).size).toBe(121);
  expect(second.page.next).toBeNull();

  expect((await lobbyOf(other, { filter: { rated: true } })).tables).toEqual([]);
  expect((await lobbyOf(other, { filter: { show: "playing" } })).page.total).toBe(120);
  expect(ids((await lobbyOf(reader, { filter: { game: "cube" } })).tables)).toEqual([open]);
  await host.do("table.close", { table: open });
  await eventually(() => reader.last("lobby")?.tables).toEqual([]);

  const lost = await reader.send("lobby.watch", { filter: { after: "page 2" } });
  expect(lost.message).toContain("'filter.after' must be the 'next' of a page");
});

test("a player's game stays in their lists after 120 challenges, which come in pages", async () => {
  const { owner, api } = await program(server, "Popular", "board");
  const player = await owner.player();
  const game = await player.create({ rules: "chess", seats: [me, { side: 2, occupant: "ai" }] });
  const invitation = { side: 2, occupant: "invite", account: player.account.id };
  await flood({ rules: "chess", listed: false, seats: [me, invitation] });

  const first = await lobbyOf(player);
  const second = await lobbyOf(player, { invitations_after: first.invitations.next });
  for (const { mine } of [first, second]) expect(ids(mine)).toContain(game);
  expect(new Set(ids([...first.mine, ...second.mine])).size).toBe(121);
  expect(second.invitations).toEqual({ total: 120, next: null });

  expect((await api.ok("GET /api/account/playing")).nowPlaying).toMatchObject([{ gameId: game }]);
  const listed = await api.ok("GET /api/challenge");
  const older = await api.ok(`GET /api/challenge?after=${listed.next}`);
  expect(new Set(ids([...listed.in, ...older.in])).size).toBe(120);
  const events = await api.stream("GET /api/stream/event");
  await eventually(() => events.of("challenge")).toHaveLength(120);
  expect(events.of("gameStart")).toHaveLength(1);
  events.hangUp();
});

test("the bots that are online come in pages", async () => {
  server.sql(`insert into accounts (id, name, password_hash, bot)
      select 'bot' || n, 'Bot' || n, '', true from generate_series(100, 699) as n;
    insert into online_accounts (account_id, server, lapses_at)
      select id, 'another', now() + interval '1 hour' from accounts where bot`);
  const reader = new Caller(server);
  const first = await reader.ok("GET /bots");
  const second = await reader.ok(`GET /bots?after=${first.next}`);
  expect(new Set([...first.bots, ...second.bots].map((bot) => bot.account.id)).size).toBe(600);
  expect(second.next).toBeUndefined();
});

test("an address leaves room for others, also after a crash, which undoes being ready", async () => {
  const small = await new Server(["--rate-scale", "1", "--max-tables", "8"]).start();
  onTestFinished(() => small.remove());
  const waiting = { rules: "chess", clock: { days: 3 }, ready_check: true, seats: [me] };
  const [first, second] = [await new Player(small).connect(), await new Player(small).connect()];
  const burst = Array.from({ length: 8 }, () => first.send("table.create", waiting));
  const opened = (await Promise.all(burst)).flatMap((answer) => answer.table ?? []);
  expect(opened).toHaveLength(4);
  expect((await second.send("seek.start", { rules: "chess" })).message).toContain("its share");
  const { api } = await program(small, "Seeker", "board");
  expect((await api.call("POST /api/board/seek", { days: 3 })).body.error).toContain("its share");
  await eventually(() => small.log).toMatch(/its share.*rate_scale/);

  const [table = ""] = opened;
  await first.do("table.ready", { table, ready: true });
  await eventually(() => small.sql("select count(origin) from lobby")).toBe("4");
  await small.stop("SIGKILL");
  await small.start();
  await second.connect();
  expect((await second.send("table.create", waiting)).message).toContain("its share");
  await second.watch(table);
  await eventually(() => second.log(table).at(-1)).toMatchObject({ ready: false });

  await (await first.connect()).do("table.close", { table });
  await second.do("table.create", waiting);

  const { cookie } = await new Player(small).connect();
  const stranger = new WebSocket(`${small.url}/api/v1/socket`, {
    headers: { cookie },
    localAddress: "127.0.0.2",
  });
  const heard: Message[] = [];
  stranger.on("message", (data) => heard.push(JSON.parse(String(data))));
  stranger.on("open", () => {
    stranger.send(JSON.stringify({ type: "table.create", id: "mine", ...waiting }));
  });
  await eventually(() => heard.find(({ id }) => id === "mine")?.type).toBe("ack");
  stranger.close();
});
