// What becomes of seats, games and names when a guest registers or logs in, or an account goes.
// Players and their tables are on one node, and the change is made on another.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, expect, test } from "vitest";
import { blitz, Caller, password, whiteWins } from "../support/caller.ts";
import { Cluster } from "../support/cluster.ts";
import { type Message, Player } from "../support/player.ts";
import { eventually } from "../support/server.ts";
import { storedEvents, storedLogs } from "../support/stored_log.ts";
import { tracesOf } from "./traces.ts";

const cluster = new Cluster();
const [here, there, spare] = cluster.nodes;
beforeAll(() => cluster.start());
afterAll(() => cluster.remove());

const ME = { side: 1, occupant: "me" };
const invite = (side: number, { account }: Message) => ({
  side,
  occupant: "invite",
  account: account.id,
});
const deleted = { id: "deleted", name: "Deleted player", guest: true };

const browserOf = (player: Player) =>
  Object.assign(new Caller(there), { cookie: player.cookie, account: player.account });
const playerOf = (caller: Caller) =>
  Object.assign(new Player(here), { cookie: caller.cookie }).connect();
const member = async (name: string) => playerOf(await new Caller(there).register(name));

async function logIn(guest: Player, name: string, carry_over?: boolean): Promise<Caller> {
  const browser = browserOf(guest);
  await browser.ok("POST /login", { name, password, carry_over });
  return browser;
}

async function liveGame(white: Player, black: Player): Promise<string> {
  const table = await white.create({ rules: "chess", clock: blitz });
  await black.join(table);
  await white.play(table, 1, "e4");
  await black.play(table, 2, "e5");
  return table;
}

/** All that a newcomer is told of a table. */
async function logOf(table: string): Promise<string> {
  const watcher = await there.guest();
  await watcher.watch(table);
  return JSON.stringify(watcher.log(table));
}

async function summaryOf(player: Player, table: string): Promise<Message> {
  await player.do("lobby.watch");
  return player.last("lobby")?.mine.find(({ id }: Message) => id === table);
}

const pgnOf = async (table: string) =>
  (await new Caller(there).call(`GET /tables/${table}/game.pgn`)).text;
const gamesOf = async (name: string) =>
  (await new Caller(there).ok(`GET /players/${name}/games`)).games.map((it: Message) => it.table);
const news = (player: Player) => player.received.filter(({ type }) => type === "account.changed");
const allApplied = () =>
  eventually(() => cluster.sql("select count(*) from account_changes")).toBe("0");

test("a guest who registers has the new name at every table, live or over, and in the chat", async () => {
  const [guest, rival] = [await here.guest(), await here.guest()];
  const past = await whiteWins(guest, rival);
  const live = await liveGame(guest, rival);
  const chat = `table:${live}`;
  await rival.do("chat.join", { chat });
  await guest.do("chat.say", { chat, text: "one moment" });

  const browser = browserOf(guest);
  await browser.ok("POST /register", { name: "Vera", password });
  const change = { was: guest.account.id, account: browser.account };
  await eventually(() => rival.log(live)).toContainEqual(
    expect.objectContaining({ type: "account-changed", ...change }),
  );
  await eventually(() => news(rival)).toMatchObject([
    { table: past, ...change },
    { chat, ...change },
  ]);
  expect(await summaryOf(rival, live)).toMatchObject({
    host: browser.account,
    seats: [{ occupant: { account: browser.account } }, {}],
  });
  for (const table of [past, live]) {
    expect(await pgnOf(table)).toContain('[White "Vera"]');
    expect(await logOf(table)).not.toContain(
      `"id":"${guest.account.id}","name":"${guest.account.name}"`,
    );
  }
  const stream = await browserOf(rival).stream(`GET /api/board/game/stream/${live}`);
  await stream.until("gameFull", { white: { id: "vera", name: "Vera" } });
  stream.hangUp();

  await allApplied();
  expect(rival.log(live).filter(({ type }) => type === "account-changed")).toHaveLength(1);
  expect(news(rival)).toHaveLength(2);
});

test("a deleted account leaves no name at a live table that it had left or was invited to", async () => {
  const [leaver, host] = [await member("Nona"), await here.guest()];
  const left = await host.create({ rules: "chess", ready_check: true });
  await leaver.join(left);
  await leaver.do("table.vacate", { table: left, side: 2 });
  const challenge = await host.create({ rules: "chess", seats: [ME, invite(2, leaver)] });

  await browserOf(leaver).ok("POST /account/delete", { password });
  for (const table of [left, challenge]) expect(await logOf(table)).not.toContain("Nona");
  await eventually(() => host.log(challenge).at(-1)).toMatchObject({
    type: "closed",
    reason: "declined",
  });
  await eventually(() => news(host)).toMatchObject([{ table: challenge, account: deleted }]);
  expect(cluster.sql(tracesOf(leaver.account))).toBe("");
});

test("a guest who logs in can bring its seat, games, chat, groups and blocks along", async () => {
  const { account } = await member("Judit");
  const [guest, rival, pest] = [await here.guest(), await here.guest(), await here.guest()];
  const past = await whiteWins(guest, rival);
  const live = await liveGame(guest, rival);
  await guest.do("chat.say", { chat: `table:${live}`, text: "logging in" });
  const group = await browserOf(guest).ok("POST /groups", { name: "Class 7b" });
  await browserOf(guest).ok(`PUT /account/relations/${pest.account.id}`, { kind: "block" });
  await browserOf(pest).ok(`PUT /account/relations/${guest.account.id}`, { kind: "mute" });
  expect(here.admin("mute", guest.account.id, "--database", here.databaseUrl).stderr).toBe("");

  const browser = await logIn(guest, "Judit", true);
  expect(await browserOf(guest).refusal("GET /session")).toBe("unauthenticated");
  expect(await browser.ok("GET /account/export")).toMatchObject({
    games: [{ table: past, seats: [{ occupant: { account } }, {}] }],
    chat: [{ text: "logging in" }],
    groups: [{ name: "Class 7b" }],
    relations: [{ account: pest.account, kind: "block" }],
    ratings: [],
  });
  expect((await browserOf(pest).ok("GET /account/relations")).relations).toEqual([
    { account, kind: "mute" },
  ]);
  expect(await pgnOf(past)).toContain('[White "Judit"]');
  await browser.ok(`PUT /groups/${group.id}/tables/${live}`);

  const judit = await playerOf(browser);
  expect((await judit.send("chat.say", { chat: `table:${live}`, text: "hi" })).message).toContain(
    "muted",
  );
  await judit.watch(live);
  await judit.play(live, 1, "Nf3");
  await rival.do("table.resign", { table: live });
  await eventually(() => gamesOf("Judit")).toEqual([live, past]);
  expect(await pgnOf(live)).toContain('[White "Judit"]');
  expect((await judit.do("table.rematch", { table: past })).table).toBeDefined();
});

test("neither a carry-over nor a deletion changes a stored event", async () => {
  const { account } = await member("Vesna");
  const guest = await here.guest();
  const table = await whiteWins(guest, await here.guest());
  const stored = () => JSON.stringify(storedEvents(cluster, table));
  const authors = () => {
    const log = storedLogs(cluster).get(table) ?? [];
    return new Set(log.flatMap(({ cause }) => cause?.split(":")[0] ?? []));
  };
  expect(authors().size).toBe(2);
  const before = stored();

  const browser = await logIn(guest, "Vesna", true);
  expect(await pgnOf(table)).toContain('[White "Vesna"]');
  expect(cluster.sql(tracesOf(account))).toContain("participants");
  await browser.ok("POST /account/delete", { password });
  expect(await pgnOf(table)).toContain('[White "Deleted player"]');
  expect(stored()).toBe(before);
  expect(before).not.toContain(guest.account.id);
  // The ids of commands could link the games too.
  expect(authors().size).toBe(1);
  expect(cluster.sql(tracesOf(account))).toBe("");
});

test("someone else's guest is left behind, on logging in and on registering", async () => {
  await member("Susan");
  const [first, second] = [await here.guest(), await here.guest()];
  const table = await whiteWins(first, second);
  await logIn(first, "Susan");
  const browser = browserOf(second);
  await browser.ok("POST /register", { name: "Sofia", password, carry_over: false });

  expect(browser.account.id).not.toBe(second.account.id);
  expect(await browserOf(second).refusal("GET /session")).toBe("unauthenticated");
  expect([await gamesOf("Susan"), await gamesOf("Sofia")]).toEqual([[], []]);
  expect(await pgnOf(table)).toContain(`[Black "${second.account.name}"]`);
});

test("a guest and the member that it logs in as never share a game, and no bot gets one", async () => {
  const [pia, guest] = [await member("Pia"), await here.guest()];
  const past = await whiteWins(guest, pia);
  const live = await liveGame(guest, pia);
  const waiting = await guest.create({ rules: "chess", ready_check: true });
  await pia.join(waiting);
  const challenge = await guest.create({ rules: "chess", seats: [ME, invite(2, pia)] });

  await browserOf(await member("Robot")).ok("POST /account/bot");
  const asBot = { name: "Robot", password, carry_over: true };
  expect(await browserOf(guest).refusal("POST /login", asBot)).toBe("wrong-account");
  await logIn(guest, "Pia", true);
  await allApplied();

  const own = { occupant: { account: pia.account } };
  expect(await summaryOf(pia, waiting)).toMatchObject({
    host: pia.account,
    seats: [{ occupant: null }, own],
  });
  expect((await summaryOf(pia, challenge)).seats).toEqual([
    expect.objectContaining({ occupant: { kind: "person", account: pia.account } }),
    { side: 2, occupant: null },
  ]);
  for (const table of [past, live]) {
    expect(await pgnOf(table)).toContain(`[White "${guest.account.name}"]\n[Black "Pia"]`);
  }
  expect(news(pia)).toEqual([]);
  expect(await gamesOf("Pia")).toEqual([past]);
});

test("a guest brings no seat or challenge past a block of the member's", async () => {
  const [ann, pest, friend] = [await member("Alla"), await member("Pest"), await here.guest()];
  await browserOf(ann).ok(`PUT /account/relations/${pest.account.id}`, { kind: "block" });
  const guest = await here.guest();
  const trio = { rules: "classic", sides: "135" };
  const [hers, shared, friendly] = [
    await ann.create(trio),
    await friend.create({ ...trio, ready_check: true }),
    await friend.create(trio),
  ];
  const challenge = await guest.create({ rules: "chess", seats: [ME, invite(2, ann)] });
  const own = await guest.create(trio);
  for (const table of [shared, own]) await ann.join(table);
  for (const table of [hers, shared, friendly]) await guest.join(table);

  await logIn(guest, "Pest", true);
  const tablesOf = async (player: Player) => {
    await player.do("lobby.watch");
    return player
      .last("lobby")
      ?.mine.map(({ id }: Message) => id)
      .sort();
  };
  expect(await tablesOf(ann)).toEqual([hers, shared].sort());
  expect(await tablesOf(pest)).toEqual([friendly, own].sort());
  expect(await logOf(challenge)).toContain('"closed"');
});

/** Holds the locks that a query takes, and returns what lets them go. */
async function holdLocks(query: string) {
  const holder = spawn("psql", [here.databaseUrl, "-XAtq"]);
  holder.stdin.write(`begin; ${query};\n`);
  await once(holder.stdout, "data");
  return () => holder.stdin.end();
}

const waitingAt = (node: string) =>
  `from pg_stat_activity where application_name = '${node}' and wait_event_type = 'Lock'`;
const untilWaiting = (node: string) =>
  eventually(() => cluster.sql(`select count(*) ${waitingAt(node)}`)).toBe("1");
const atSpare = ({ cookie }: Player) => Object.assign(new Caller(spare), { cookie });

// As a member it could play rated games, which would then be carried over too.
test("a guest cannot register while another tab carries it over", async () => {
  await member("Olga");
  const guest = await here.guest();
  const release = await holdLocks(
    `select 1 from accounts where id = '${guest.account.id}' for update`,
  );
  const login = logIn(guest, "Olga", true);
  await untilWaiting("b");
  const registration = atSpare(guest).refusal("POST /register", { name: "Double", password });
  await untilWaiting("c");
  release();
  await login;
  expect(await registration).toBe("unauthenticated");
});

/** Has the spare node send a request, and kills it while it waits to rewrite this game's result. */
async function crashDuring(table: string, player: Player, line: string, body: Message) {
  const release = await holdLocks(`select 1 from result_seats join results r on r.id = result_id
    where table_id = '${table}' for update of result_seats`);
  const cutOff = atSpare(player)
    .call(line, body)
    .catch(() => "cut off");
  await untilWaiting("c");
  await spare.stop("SIGKILL");
  cluster.sql(`select pg_terminate_backend(pid) ${waitingAt("c")}`);
  release();
  expect(await cutOff).toBe("cut off");
  await allApplied();
  await spare.start();
}

test("another node finishes a carry-over or a deletion that a crash has cut short", async () => {
  await member("Maia");
  const [guest, rival] = [await here.guest(), await member("Nana")];
  const table = await whiteWins(guest, rival);
  await eventually(() => gamesOf("Nana")).toEqual([table]);

  await crashDuring(table, guest, "POST /login", { name: "Maia", password, carry_over: true });
  expect(await gamesOf("Maia")).toEqual([table]);
  await crashDuring(table, rival, "POST /account/delete", { password });
  expect(await pgnOf(table)).toContain('[White "Maia"]\n[Black "Deleted player"]');
  expect(cluster.sql(tracesOf(rival.account))).toBe("");
});
