// Who may do each of the staff's acts, and what it leaves in the audit log.
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, operations, password, unexercised } from "../support/caller.ts";
import { chessGame, type Message } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { command, exampleOf, listing, logoOf, setupToken, usualSite } from "./fixtures.ts";

const server = new Server(["--node-name", "alpha"]);
const [owner, moderator, colleague, member] = [1, 2, 3, 4].map(() => new Caller(server)) as [
  Caller,
  Caller,
  Caller,
  Caller,
];

beforeAll(async () => {
  await server.start();
  await owner.register("Owner");
  await moderator.register("Mod");
  await colleague.register("Colleague");
  await member.register("Member");
  await owner.ok("POST /site/claim", { token: setupToken(server) });
  for (const name of ["Mod", "Colleague"]) await setRole(owner, name, "moderator");
});
afterAll(() => server.remove());

const setRole = (by: Caller, name: string, role: string) =>
  by.refusal(`PUT /admin/members/${name}/role`, { role });
const lastAct = async (): Promise<Message> => (await owner.ok("GET /admin/audit")).rows[0];
const report = async (about: Caller): Promise<string> =>
  (await member.ok("POST /reports", { account: about.account.id, reason: "rude" })).id;

/** Does an act in the browser, and checks its entry in the log. */
async function act(by: Caller, line: string, body: unknown, entry: Message): Promise<Message> {
  const answer = await by.ok(line, body);
  const expected = { actor: by.account.name, name: null, detail: null, ...entry };
  expect(await lastAct(), line).toMatchObject(expected);
  return answer;
}

test("each admin operation admits just the role that its description names", async () => {
  const all = operations.filter(({ path }) => path.startsWith("/api/v1/admin/"));
  expect(all.length).toBeGreaterThan(20);
  const guest = await new Caller(server).asGuest();
  const token = await owner.withToken("read", "play", "chat");
  for (const operation of all) {
    const line = exampleOf(operation);
    const [, role] = /Needs the role (\w+);/.exec(operation.description) ?? [];
    expect(["admin", "moderator"], line).toContain(role);
    const before = await lastAct();
    const refusals = [new Caller(server), guest, member, token].map((who) => who.refusal(line));
    expect(await Promise.all(refusals), line).toEqual([
      "unauthenticated",
      "forbidden",
      "forbidden",
      "missing-scope",
    ]);
    expect(await lastAct(), line).toEqual(before);
    const { status } = await moderator.call(line);
    expect(status === 403, line).toBe(role === "admin");
    expect([200, 204, 400, 404], line).toContain((await owner.call(line)).status);
  }
});

test("a socket is greeted with its login's role, and must come again when that changes", async () => {
  const token = await owner.withToken("read");
  const socket = await member.socket();
  const roles = [await owner.socket(), await token.socket(), socket].map((it) => it.hello?.role);
  expect(roles).toEqual(["admin", undefined, undefined]);
  const entry = { act: "role", name: "Member", detail: "moderator" };
  await act(owner, "PUT /admin/members/member/role", { role: "moderator" }, entry);
  await eventually(() => socket.closeCode).toBe(4001);
  expect((await member.socket()).hello?.role).toBe("moderator");
  await setRole(owner, member.account.id, "member");
  expect(await member.refusal("GET /admin/health")).toBe("forbidden");
});

test("nobody acts against their own rank or a higher", async () => {
  const { id: group } = await owner.ok("POST /groups", { name: "Staff room" });
  for (const other of [colleague, owner]) {
    const player = await other.player();
    await player.do("chat.say", { chat: `group:${group}`, text: "order!" });
    const { name } = other.account;
    for (const line of [
      `PUT /admin/sanctions/${name}/ban`,
      `PUT /admin/sanctions/${name}/mute`,
      `DELETE /admin/lines/${server.sql("select max(id) from chat_lines")}`,
      `POST /admin/reports/${await report(other)}/close`,
    ]) {
      expect(await moderator.refusal(line, {}), line).toBe("forbidden");
    }
  }
  const left = `select (select count(*) from chat_lines), count(*) from reports where closed_at is null`;
  expect(server.sql(left)).toBe("2|2");
  expect(await owner.refusal("PUT /admin/sanctions/Owner/ban", {})).toBe("forbidden");
  await owner.ok("PUT /admin/sanctions/Mod/mute", {});
  expect(await moderator.refusal("DELETE /admin/sanctions/Mod/mute")).toBe("forbidden");
  await owner.ok("DELETE /admin/sanctions/Mod/mute");
});

test("staff neither see nor close a report about themselves", async () => {
  for (const who of [moderator, owner]) {
    const id = await report(who);
    const ids = async (api: Caller) =>
      (await api.ok("GET /admin/reports?all=true")).rows.map((row: Message) => row.id);
    expect(await ids(colleague)).toContain(id);
    expect(await ids(who)).not.toContain(id);
    expect(await who.refusal(`GET /admin/reports/${id}`)).toBe("not-found");
    expect(await who.refusal(`POST /admin/reports/${id}/close`)).toBe("not-found");
  }
});

test("the last admin can neither step down nor leave, even in a race", async () => {
  expect(await setRole(owner, "Owner", "moderator")).toBe("refused");
  expect(await owner.refusal("POST /account/delete", { password })).toBe("refused");
  await setRole(owner, "Colleague", "admin");
  expect(await owner.refusal("POST /admin/members/Colleague/reset-link")).toBe("forbidden");
  await Promise.all([setRole(owner, "Owner", "member"), setRole(colleague, "Colleague", "member")]);
  expect(server.sql("select count(*) from accounts where role = 'admin'")).toBe("1");
  command(server, "role", "Owner", "admin");
  command(server, "role", "Colleague", "moderator");
});

test("a moderator's acts take effect, and are logged", async () => {
  const { white, table } = await chessGame(server);
  const about = { name: white.account.name, account: white.account.id };
  await white.do("chat.say", { chat: `table:${table}`, text: "boo" });
  const line = Number(server.sql("select max(id) from chat_lines"));
  const { id } = await member.ok("POST /reports", { account: about.account, reason: "boo", line });
  await moderator.ok(`GET /admin/reports/${id}`);
  const does = (request: string, entry: Message, body?: unknown) =>
    act(moderator, request, body, entry);
  await does(`DELETE /admin/lines/${line}`, { ...about, act: "remove-line", detail: "boo" });
  await does(`POST /admin/reports/${id}/close`, { ...about, act: "close-report", detail: id });
  expect(await moderator.refusal(`POST /admin/reports/${id}/close`)).toBe("not-found");

  await does("PUT /admin/announcement", { act: "announce", detail: "for 1 h: Hi" }, { text: "Hi" });
  await eventually(() => white.last("announcement")?.text).toBe("Hi");
  await does("DELETE /admin/announcement", { act: "clear-announcement" });
  await eventually(() => white.last("announcement")?.text).toBeNull();

  expect((await moderator.ok("GET /admin/tables")).rows).toMatchObject([{ id: table }]);
  await does(`DELETE /admin/tables/${table}`, { act: "end-table", detail: table });
  await eventually(() => white.log(table).at(-1)?.type).toBe("closed");

  for (const kind of ["mute", "ban"]) {
    const path = `/admin/sanctions/${about.account}/${kind}`;
    const terms = { minutes: 2880, reason: "spam" };
    await does(`PUT ${path}`, { ...about, act: kind, detail: "for 2 d: spam" }, terms);
    expect((await moderator.ok("GET /admin/sanctions")).rows).toMatchObject([{ ...about, kind }]);
    await does(`DELETE ${path}`, { ...about, act: `un${kind}` });
    expect(await moderator.refusal(`DELETE ${path}`)).toBe("not-found");
  }
  await eventually(() => white.closeCode).toBe(4001);
});

test("an admin's acts are logged, without their secrets", async () => {
  const detail = "Club; access: open; guests: on; their chat: off";
  const site = { ...usualSite, name: "Club", guest_chat: false };
  await act(owner, "PUT /admin/site", site, { act: "site", detail });
  await act(owner, "PUT /admin/logo", logoOf(), { act: "logo", detail: "set" });
  await act(owner, "DELETE /admin/logo", undefined, { act: "logo", detail: "removed" });
  await act(owner, "POST /admin/invitation", undefined, { act: "invitation-code" });
  const { people } = await owner.ok("POST /admin/roster", { text: "Ada Lovelace" });
  const names = [people[0].name];
  await act(owner, "POST /admin/members", { names }, { act: "add-member", name: "AdaL" });
  const entry = { act: "reset-link", name: "AdaL" };
  const { path } = await act(owner, "POST /admin/members/AdaL/reset-link", undefined, entry);
  const reset = { token: path.split("#")[1], new_password: password };
  const check = ["POST /password-reset/check", { token: reset.token }] as const;
  const { name } = await new Caller(server).ok(...check);
  expect((await new Caller(server).ok("POST /password-reset", reset)).account.name).toBe(name);
  expect(await new Caller(server).refusal(...check)).toBe("not-found");
});

test("the command line's acts are logged with no actor", async () => {
  const { table } = await chessGame(server);
  const id = await report(owner);
  const acts: [string[], Message][] = [
    [["mute", "AdaL"], { name: "AdaL", detail: "for good" }],
    [["unmute", "AdaL"], { name: "AdaL" }],
    [["ban", "Owner", "--for", "90m", "--reason", "why"], { detail: "for 90 min: why" }],
    [["unban", "Owner"], { name: "Owner" }],
    [["close-report", id], { name: "Owner", detail: id }],
    [["end-table", table], { detail: table }],
    [["announce", "Soon", "--for", "2h"], { detail: "for 2 h: Soon" }],
    [["announce", "--clear"], { act: "clear-announcement" }],
    [["role", "AdaL", "member"], { name: "AdaL", detail: "member" }],
    [["reset-link", "AdaL"], { name: "AdaL", detail: null }],
    [["reset-password", "AdaL"], { name: "AdaL", detail: null }],
  ];
  for (const [args] of acts) command(server, ...args);
  expect(listing(server, "audit").slice(0, acts.length).reverse()).toMatchObject(
    acts.map(([[verb], entry]) => ({ actor: null, act: verb, ...entry })),
  );
  expect(command(server, "audit")).toMatch(
    /^id +at +actor +act .*\n\d+ +20\S+Z +- +reset-password/,
  );
});

test.each([
  [["role", "Member", "king"], "is not admin, moderator or member"],
  [["role", "Nobody", "admin"], "nobody has registered"],
  [["reset-link", "Nobody"], "nobody has registered"],
  [["add-members", "/nowhere.csv"], "/nowhere.csv"],
])("admin %j is refused with its cause", (args, cause) => {
  expect(server.admin(...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

test("members are listed with the staff first, by a part of their name, and in pages", async () => {
  const roles = listing(server, "members").map(({ name, role }) => `${name} ${role}`);
  expect(roles.join()).toBe(
    "Owner admin,Colleague moderator,Mod moderator,AdaL member,Member member",
  );
  server.sql(`insert into accounts (id, name, password_hash)
    select 'id' || n, 'Pupil_' || n, '' from generate_series(101, 151) n`);
  const page = (query: string) => moderator.ok(`GET /admin/members?${query}`);
  expect(await page("name=L_")).toMatchObject({ rows: { length: 50 }, more: true });
  expect(await page("name=L_&page=2")).toMatchObject({
    rows: [{ name: "Pupil_151" }],
    more: false,
  });
  expect(await moderator.refusal("GET /admin/members?page=0")).toBe("malformed-request");
});

test("a moderator sees who is online, and the server's health", async () => {
  const guest = await (await new Caller(server).asGuest()).player();
  await member.player();
  const online = async () => (await moderator.ok("GET /admin/online")).accounts;
  for (const { id, guest: isGuest } of [guest.account, member.account]) {
    await eventually(online).toContainEqual(expect.objectContaining({ id, guest: isGuest }));
  }
  expect(await moderator.ok("GET /admin/health")).toMatchObject({ obstacles: [] });
  expect((await moderator.ok("GET /admin/nodes")).nodes).toMatchObject([{ name: "alpha" }]);
  expect(unexercised("admin")).toEqual([]);
});
