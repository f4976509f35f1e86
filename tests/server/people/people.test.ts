import { afterAll, beforeAll, expect, test } from "vitest";
import { tracesOf } from "../accounts/traces.ts";
import { Caller, password, unexercised } from "../support/caller.ts";
import type { Message } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const anyone = new Caller(server);
const member = (name: string) => new Caller(server).register(name);

/** Each name, with "*" if online and "+" if followed. */
async function listed(caller: Caller, path: string): Promise<string[]> {
  const { players } = await caller.ok(`GET ${path}`);
  return players.map(
    ({ account, online, followed }: Message) =>
      `${account.name}${online ? "*" : ""}${followed ? "+" : ""}`,
  );
}

test("members are found by any part of their name, those online first", async () => {
  const [ann, , joanna] = [await member("Ann"), await member("An_nie"), await member("Joanna")];
  expect(await listed(anyone, "/players?name=aN")).toEqual(["Ann", "An_nie", "Joanna"]);
  expect(await listed(anyone, "/players?name=_")).toEqual(["An_nie"]);
  expect(await listed(anyone, "/players?name=%25")).toEqual([]);

  const visitor = await new Caller(server).asGuest();
  const tabs = [await joanna.player(), await joanna.player(), await visitor.player()];
  expect(await listed(ann, "/players?name=an")).toEqual(["Joanna*", "An_nie"]);
  expect(await listed(ann, `/players?name=${encodeURIComponent(visitor.account.name)}`)).toEqual(
    [],
  );
  tabs[0]?.socket.close();
  await eventually(() => tabs[0]?.closeCode).toBeDefined();
  expect(await listed(anyone, "/players")).toEqual(["Joanna*"]);
  tabs[1]?.socket.close();
  await eventually(() => listed(anyone, "/players")).toEqual([]);
});

test("a member follows other members, and only the follower knows", async () => {
  const [fan, star] = [await member("Fan"), await member("Star")];
  for (const name of ["star", star.account.id]) await fan.ok(`PUT /account/follows/${name}`);
  expect(await listed(fan, "/account/follows")).toEqual(["Star+"]);
  expect(await listed(fan, "/players?name=Star")).toEqual(["Star+"]);
  expect(await listed(anyone, "/players?name=Star")).toEqual(["Star"]);
  expect(await listed(await fan.withToken("play"), "/players?name=Star")).toEqual(["Star"]);
  expect(await listed(star, "/account/follows")).toEqual([]);

  const visitor = await new Caller(server).asGuest();
  expect(await visitor.refusal("PUT /account/follows/Star")).toBe("not-registered");
  expect(await fan.refusal("PUT /account/follows/Nobody")).toBe("not-found");
  for (const other of ["Fan", visitor.account.id]) {
    expect(await fan.refusal(`PUT /account/follows/${other}`)).toBe("refused");
  }
  await fan.ok("DELETE /account/follows/Star");
  expect(await listed(fan, "/account/follows")).toEqual([]);
});

test("a block hides each from the other, and a ban hides one from all", async () => {
  const [pest, victim] = [await member("Pest"), await member("Victim")];
  await pest.ok("PUT /account/follows/Victim");
  const tab = await victim.player();
  expect(await listed(pest, "/account/follows")).toEqual(["Victim*+"]);
  await victim.ok(`PUT /account/relations/${pest.account.id}`, { kind: "block" });
  for (const path of ["/account/follows", "/players", "/players?name=Victim"]) {
    expect(await listed(pest, path)).toEqual([]);
  }
  expect(await pest.refusal("PUT /account/follows/Victim")).toBe("refused");
  expect(await listed(victim, "/players?name=Pest")).toEqual([]);
  expect(await listed(anyone, "/players?name=Pest")).toEqual(["Pest"]);
  expect(server.admin("ban", "Pest").status).toBe(0);
  expect(await listed(anyone, "/players?name=Pest")).toEqual([]);
  tab.socket.close();
});

test("one can follow 500, and those whom a block hides take up no place", async () => {
  const keen = await member("Keen");
  server.sql(`with made as (
      insert into accounts (id, name, password_hash)
      select 'many' || n, 'Many' || n, 'none' from generate_series(1, 500) as n returning id)
    insert into follows select '${keen.account.id}', id from made`);
  expect(await keen.refusal("PUT /account/follows/Star")).toBe("limit-reached");
  await keen.ok("PUT /account/follows/Many1");
  expect(await listed(keen, "/players?name=Many")).toHaveLength(30);
  server.sql(`insert into relations values ('many2', '${keen.account.id}', 'block')`);
  await keen.ok("PUT /account/follows/Star");
  expect(await listed(keen, "/account/follows")).toHaveLength(500);
});

test("follows are exported, and end with either account", async () => {
  const [leaver, friend] = [await member("Leaver"), await member("Friend")];
  await leaver.ok("PUT /account/follows/Friend");
  await friend.ok("PUT /account/follows/Leaver");
  expect((await leaver.ok("GET /account/export")).follows).toEqual([friend.account]);
  await leaver.ok("POST /account/delete", { password });
  expect(await listed(friend, "/account/follows")).toEqual([]);
  await eventually(() => server.sql(tracesOf(leaver.account))).toBe("");
});

test("a newcomer has a ladder in each game, and no rating to draw", async () => {
  const { ladders } = await anyone.ok("GET /players/Ann/ladders");
  expect(ladders.map((ladder: Message) => ladder.rules)).toEqual(
    expect.arrayContaining(["chess/1", "classic/2"]),
  );
  expect(ladders[0]).toMatchObject({ next_level: 2, provisional: true, rungs: { length: 8 } });
  expect(await anyone.ok("GET /players/Ann/ratings")).toEqual({ series: [] });
  for (const part of ["ladders", "ratings"]) {
    expect(await anyone.refusal(`GET /players/Nobody/${part}`)).toBe("not-found");
  }
});

test("every operation on people has been exercised", () => {
  expect(unexercised("people")).toEqual([]);
});
