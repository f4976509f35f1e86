import { afterAll, beforeAll, expect, test } from "vitest";
import { tracesOf } from "../accounts/traces.ts";
import { Caller, password } from "../support/caller.ts";
import type { Message } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { command, withRole } from "./fixtures.ts";

const server = new Server();
const pupil = new Caller(server);
let admin: Caller;
beforeAll(async () => {
  await server.start();
  admin = await withRole(server, "Owner", "admin");
  await pupil.register("Pupil");
});
afterAll(() => server.remove());

const newLink = async (): Promise<string> =>
  (await admin.ok("POST /admin/members/Pupil/reset-link")).path;
const follow = (path: string, new_password = password, browser = new Caller(server)) =>
  browser.refusal("POST /password-reset", { token: path.split("#")[1], new_password });

test("a reset link sets the password once, logs in, and ends all other logins and tokens", async () => {
  const [bot, socket] = [await pupil.withToken("read"), await pupil.socket()];
  const link = command(server, "reset-link", "pupil").trim();
  expect(link).toMatch(/^\/reset#\w{26}$/);
  expect(server.sql("select * from one_time_links")).not.toContain(link.slice(-26));
  expect(await follow(link, "short")).toBe("weak-password");

  const browser = new Caller(server);
  expect(await follow(link, "a new password", browser)).toBeUndefined();
  expect((await browser.ok("GET /session")).account).toEqual(pupil.account);
  await eventually(() => socket.closeCode).toBe(4001);
  for (const old of [pupil, bot]) expect(await old.refusal("GET /session")).toBe("unauthenticated");
  expect(await follow(link)).toBe("not-found");
  await pupil.ok("POST /login", { name: "Pupil", password: "a new password" });
});

test("of two who follow one link at once, one gets in", async () => {
  const link = await newLink();
  const refusals = await Promise.all([follow(link), follow(link)]);
  expect(refusals.filter((code) => code === undefined)).toHaveLength(1);
});

test("a link ends with a newer one, after a week, and when the role or password changes", async () => {
  const [replaced, expiring] = [await newLink(), await newLink()];
  expect(await follow(replaced)).toBe("not-found");
  server.sql("update one_time_links set expires_at = expires_at - interval '6 days 23 hours'");
  expect(await follow(expiring, "short")).toBe("weak-password");
  server.sql("update one_time_links set expires_at = expires_at - interval '1 hour'");
  expect(await follow(expiring)).toBe("not-found");

  const outranked = await newLink();
  await admin.ok("PUT /admin/members/Pupil/role", { role: "moderator" });
  expect(await follow(outranked)).toBe("not-found");
  await admin.ok("PUT /admin/members/Pupil/role", { role: "member" });

  const overtaken = await newLink();
  await pupil.logIn("Pupil");
  await pupil.ok("PUT /account/password", { password, new_password: password });
  expect(await follow(overtaken)).toBe("not-found");
});

test("a link lets no banned member in", async () => {
  const link = await newLink();
  await admin.ok("PUT /admin/sanctions/Pupil/ban", {});
  expect(await follow(link)).toBe("banned");
  await admin.ok("DELETE /admin/sanctions/Pupil/ban");
  expect(await follow(link)).toBeUndefined();
});

test.each([
  [undefined, ""],
  [1, " for 1 more minute"],
  [60, " for 60 more minutes"],
  [120, " for 2 more hours"],
  [10_080, " for 7 more days"],
])("a ban of %s minutes says how long it lasts", async (minutes, term) => {
  await admin.ok("PUT /admin/sanctions/Pupil/ban", { minutes });
  const { body } = await new Caller(server).call("POST /login", { name: "Pupil", password });
  expect(body.message).toBe(`the staff have banned this account${term}`);
  await admin.ok("DELETE /admin/sanctions/Pupil/ban");
});

test("role and acts are exported without the names of others, and go with the account", async () => {
  const leaver = await withRole(server, "Leaver", "moderator");
  await leaver.ok("PUT /admin/sanctions/Pupil/mute", { reason: "about Pupil" });
  await admin.ok("PUT /admin/sanctions/Leaver/mute", { reason: "Leaver shouts" });
  await admin.ok("POST /admin/members/Leaver/reset-link");
  const { body, text } = await leaver.call("GET /account/export");
  expect(body).toMatchObject({
    role: "moderator",
    staff_acts: [
      { act: "mute", by_you: true, detail: null },
      { act: "mute", by_you: false },
      { act: "reset-link", by_you: false },
    ],
  });
  expect(text).not.toMatch(/Pupil|Owner|shouts/);

  await leaver.ok("POST /account/delete", { password });
  expect(server.sql(tracesOf(leaver.account))).toBe("");
  const [, about, by]: Message[] = (await admin.ok("GET /admin/audit")).rows;
  expect(about).toMatchObject({ actor: "Owner", act: "mute", name: null, detail: null });
  expect(by).toMatchObject({ actor: expect.stringMatching(/deleted/i), name: "Pupil" });
});

test("what the log says of a guest expires with them", async () => {
  const { id } = (await new Caller(server).asGuest()).account;
  await admin.ok(`PUT /admin/sanctions/${id}/mute`, { minutes: 1, reason: "gave an address" });
  server.sql(`update accounts set kept_at = now() - interval '31 days';
              update sessions set used_at = now() - interval '31 days' where account_id = '${id}'`);
  command(server, "expire");
  const [entry] = (await admin.ok("GET /admin/audit")).rows;
  expect(entry).toMatchObject({ act: "mute", account: null, detail: null });
});

test("a moderator cannot end a game of their own", async () => {
  const loser = await withRole(server, "Loser", "moderator");
  const table = await (await loser.player()).create({
    rules: "chess",
    seats: [{ side: 1, occupant: "me" }],
  });
  expect(await loser.refusal(`DELETE /admin/tables/${table}`)).toBe("forbidden");
  await admin.ok(`DELETE /admin/tables/${table}`);
});

test("of two admins who leave at once, one stays", async () => {
  const both = [admin, await withRole(server, "Deputy", "admin")];
  await Promise.all(both.map((each) => each.refusal("POST /account/delete", { password })));
  expect(server.sql("select count(*) from accounts where role = 'admin'")).toBe("1");
});
