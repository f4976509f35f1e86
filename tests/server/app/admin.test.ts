import { afterAll, beforeAll, expect, test } from "vitest";
import { blitz, Caller, password, whiteWins } from "../support/caller.ts";
import { chessGame, type Message, Player } from "../support/player.ts";
import { eventually, runServer, Server } from "../support/server.ts";
import { storedEvents } from "../support/stored_log.ts";

const server = new Server(["--node-name", "alpha"]);
beforeAll(() => server.start());
afterAll(() => server.remove());

const guest = () => new Player(server).connect();
const member = (name: string) => new Caller(server).register(name);
const list = (...args: string[]): Message[] => JSON.parse(admin(...args, "--json"));

function admin(...args: string[]): string {
  const { status, stdout, stderr } = server.admin(...args);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

test("tables and nodes are listed, and an ended game changes no rating", async () => {
  const [white, black] = [
    await (await member("Ann")).player(),
    await (await member("Bo_")).player(),
  ];
  const table = await white.create({ rules: "chess", clock: blitz, rated: true });
  await black.join(table);
  await white.play(table, 1, "e4");
  await black.play(table, 2, "e5");
  expect(list("tables")).toMatchObject([
    { id: table, status: "playing", rules: "chess/1", node: "alpha", players: "Ann, Bo_" },
  ]);
  expect(admin("tables")).toMatch(new RegExp(`^id +status .*\n${table} +playing +chess/1 +alpha`));
  expect(list("nodes")).toMatchObject([{ name: "alpha", state: "up", tables: 1 }]);

  expect(admin("end-table", table)).toContain("has ended");
  await eventually(() => black.log(table).at(-1)).toMatchObject({
    type: "closed",
    reason: "operator",
  });
  expect(server.sql("select count(*) from ratings")).toBe("0");
  expect(admin("tables")).toBe("No table is live.\n");
  expect(server.admin("end-table", table).stderr).toContain("is over already");
});

test("a ban closes sockets and bars logins and tokens, until it is lifted or runs out", async () => {
  const rude = await member("Rude");
  const bot = await rude.withToken("read");
  const [socket, bystander] = [await rude.socket(), await guest()];
  admin("ban", "rUDE", "--for", "7d", "--reason", "spam");
  await eventually(() => socket.closeCode).toBe(4001);
  expect(await rude.refusal("GET /session")).toBe("unauthenticated");
  expect(await bot.refusal("GET /session")).toBe("unauthenticated");
  const logIn = (given: string) =>
    new Caller(server).refusal("POST /login", { name: "Rude", password: given });
  expect([await logIn(password), await logIn("not the one")]).toEqual([
    "banned",
    "wrong-credentials",
  ]);
  await bystander.do("ping");

  const [ban = {}] = list("sanctions");
  expect(ban).toMatchObject({ account: rude.account.id, kind: "ban", reason: "spam" });
  expect(Date.parse(ban.until) - Date.parse(ban.since)).toBe(7 * 24 * 3600 * 1000);
  admin("unban", "Rude");
  await bot.ok("GET /session");

  admin("ban", rude.account.id, "--for", "1m");
  server.sql("update sanctions set ends_at = ends_at - interval '1 minute'");
  await rude.ok("GET /session");
  expect(list("sanctions")).toEqual([]);
});

test("a muted player plays on, and nothing that they say is stored", async () => {
  const { white, black, table } = await chessGame(server);
  const chat = `table:${table}`;
  await black.do("chat.join", { chat });
  admin("mute", white.account.id);
  expect(await white.send("chat.say", { chat, text: "unheard" })).toMatchObject({
    code: "not-allowed",
    message: "the staff have muted you",
  });
  await white.play(table, 1, "e4");
  admin("unmute", white.account.id);
  await white.do("chat.say", { chat, text: "heard" });
  await eventually(() => JSON.stringify(black.received)).toContain('"heard"');
  expect(JSON.stringify(black.received)).not.toContain("unheard");
  expect(server.sql("select text from chat_lines")).toBe("heard");
});

test("reports are read with no control character in them, and closed", async () => {
  const [witness, accused] = [await member("Witness"), await member("Accused")];
  const reason = "Trichait.\nid        forged é";
  const { id } = await witness.ok("POST /reports", { account: accused.account.id, reason });
  server.sql("update reports set line_text = E'\\u001b[2J\\u009b2J'");
  expect(list("reports")).toMatchObject([{ id, name: "Accused", reason, closed: null }]);
  expect(admin("reports")).toContain("line       [2J 2J\nreason    Trichait. id        forged é\n");
  await eventually(() => server.metric("open_reports")).toBe(1);
  admin("close-report", id);
  expect(admin("reports")).toBe("No report is open.\n");
  expect(list("reports", "--all")).toMatchObject([{ id, closed: expect.any(String) }]);
});

test("a reset password works, and the old one, its logins and its tokens do not", async () => {
  const owner = await member("Forgetful");
  const [bot, socket] = [await owner.withToken("read"), await owner.socket()];
  const fresh = admin("reset-password", "forgetful").trim();
  await eventually(() => socket.closeCode).toBe(4001);
  expect(await owner.refusal("GET /session")).toBe("unauthenticated");
  expect(await bot.refusal("GET /session")).toBe("unauthenticated");
  const name = "Forgetful";
  expect(await owner.refusal("POST /login", { name, password })).toBe("wrong-credentials");
  await owner.ok("POST /login", { name, password: fresh });
  expect(server.log).not.toContain(fresh);
});

test("an announcement reaches those present and latecomers, and ends on time", async () => {
  const text = `Neustart um 22 Uhr – "bald" <b>`;
  const present = await guest();
  admin("announce", text, "--for", "2h");
  await eventually(() => present.last("announcement")?.text).toBe(text);
  const late = await guest();
  await eventually(() => late.last("announcement")?.text).toBe(text);
  server.sql("update announcement set ends_at = ends_at - interval '2 hours'");
  await eventually(() => late.last("announcement")?.text).toBeNull();
  expect(server.admin("announce", "x".repeat(501)).stderr).toContain("500 bytes at most");
});

test.each([
  [[], "admin needs a command"],
  [["bann", "Ann"], "bann"],
  [["ban"], "ACCOUNT is required"],
  [["ban", "Nobody"], "no account has the name or id 'Nobody'"],
  [["ban", "Ann", "--for", "7"], "is not a time such as"],
  [["ban", "Ann", "--for", ""], "is not a time such as"],
  [["unmute", "Ann"], "Ann is not muted"],
  [["end-table", "nowhere"], "there is no table 'nowhere'"],
  [["close-report", "x"], "there is no open report"],
  [["reset-password", "Nobody"], "nobody has registered"],
  [["announce", " "], "give either the text"],
  [["tables", "--replace"], "--replace"],
])("admin %j is refused with its cause", (args, cause) => {
  const { status, stderr } = server.admin(...args);
  expect(stderr).toContain(cause);
  expect(status).toBe(2);
});

test("a folder with no database is named, and none is made", () => {
  const { stderr } = runServer("admin", "tables", "--data", `${server.data}/typo`);
  expect(stderr).toContain(`there is no database in ${server.data}/typo`);
});

test("absent guests, old logins and empty tables expire, and no game loses anything", async () => {
  const [idle, host, regular] = [await guest(), await guest(), await new Caller(server).asGuest()];
  const [winner, loser] = [await guest(), await guest()];
  const played = await whiteWins(winner, loser);
  const aborted = await chessGame(server);
  await aborted.white.do("table.abort", { table: aborted.table });
  const empty = await host.create({ rules: "chess" });
  await host.do("table.close", { table: empty });
  const [sleeper, reported] = [await member("Sleeper"), await guest()];
  await sleeper.ok("POST /reports", { account: reported.account.id, reason: "open" });
  await eventually(() => server.sql("select count(*) from results")).toBe("1");
  const records = () =>
    JSON.stringify([played, aborted.table].map((table) => storedEvents(server, table)));
  const before = records();
  const age = (days: number) =>
    server.sql(`update accounts set kept_at = kept_at - interval '${days} days';
                update sessions set used_at = used_at - interval '${days} days';
                update tables set created_at = created_at - interval '${days} days'`);
  const exists = ({ account }: { account: Message }) =>
    server.sql(`select count(*) from accounts where id = '${account.id}'`) === "1";

  age(29);
  expect(admin("expire")).toBe("Removed guests: 0, logins: 0, empty tables: 0.\n");
  await regular.ok("GET /session");
  age(2);
  expect(admin("expire", "--expiry-guest-days", "0")).toContain("guests: 0");
  expect(admin("expire")).toContain("logins: 0, empty tables: 1.");
  expect([idle, host].map(exists)).toEqual([false, false]);
  expect([regular, winner, loser, aborted.black, sleeper, reported].every(exists)).toBe(true);

  // The server does the same by itself.
  age(400);
  await server.stop();
  await server.start();
  await eventually(() => server.metric('expired_total{kind="logins"}')).toBeGreaterThan(0);
  expect(await sleeper.refusal("GET /session")).toBe("unauthenticated");
  expect([regular, winner, sleeper].map(exists)).toEqual([false, true, true]);
  expect(records()).toBe(before);
});

test("an order given while no server runs is carried out by the next", async () => {
  const { table } = await chessGame(server);
  await server.stop();
  expect(admin("nodes")).toBe("No server is running.\n");
  expect(admin("end-table", table)).toContain("The next to start ends it");
  await server.start();
  await eventually(() => server.sql(`select status from tables where id = '${table}'`)).toBe(
    "closed",
  );
});
