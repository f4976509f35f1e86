import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, password } from "../support/caller.ts";
import { Server } from "../support/server.ts";
import { command, listing, setupToken } from "./fixtures.ts";

const server = new Server();
const rivals = ["Ada", "Bea", "Cyd", "Dot"].map((name) => ({ name, api: new Caller(server) }));
beforeAll(async () => {
  await server.start();
  for (const { name, api } of rivals) await api.register(name);
});
afterAll(() => server.remove());

const admins = () => server.sql("select name from accounts where role = 'admin'");
const claim = (api: Caller, token = setupToken(server)) =>
  api.refusal("POST /site/claim", { token });

async function restart(): Promise<void> {
  await server.stop();
  await server.start();
}

test("the link is printed, and neither stored nor logged", () => {
  const token = setupToken(server);
  expect(server.output).toContain(`${server.url}/setup#${token}\n`);
  expect(server.sql("select * from one_time_links") + server.log).not.toContain(token);
});

test("it needs a member's login and the whole token, within its week", async () => {
  const member = await new Caller(server).logIn("Ada");
  expect(await claim(new Caller(server))).toBe("unauthenticated");
  expect(await claim(await new Caller(server).asGuest())).toBe("not-registered");
  expect(await claim(await member.withToken("read", "play", "chat"))).toBe("missing-scope");
  expect(await claim(member, setupToken(server)?.slice(0, -1))).toBe("not-found");
  const reset = command(server, "reset-link", "Ada").trim().split("#")[1];
  expect(await claim(member, reset)).toBe("not-found");
  const asReset = { token: setupToken(server), new_password: password };
  expect(await member.refusal("POST /password-reset", asReset)).toBe("not-found");

  server.sql("update one_time_links set expires_at = expires_at - interval '7 days'");
  expect(await claim(member)).toBe("not-found");
  expect(admins()).toBe("");
});

test("of four who race with the next start's link one becomes admin, and no link follows", async () => {
  await restart();
  const token = setupToken(server);
  const refusals = await Promise.all(rivals.map(({ api }) => claim(api)));
  expect(refusals.toSorted()).toEqual(["not-found", "not-found", "not-found", undefined]);
  const name = rivals[refusals.indexOf(undefined)]?.name ?? "";
  expect(admins()).toBe(name);
  expect(listing(server, "audit")[0]).toMatchObject({ actor: name, act: "role", name });

  await restart();
  expect(setupToken(server)).toBeUndefined();
  command(server, "role", name, "member");
  expect(await claim(await new Caller(server).logIn(name), token)).toBe("not-found");
});

test("a site that has lost its admin prints a link again, which the command line's admin ends", async () => {
  await restart();
  expect(setupToken(server)).toBeDefined();
  expect(command(server, "role", "ada", "Admin")).toBe("ada has the role admin.\n");
  command(server, "role", "Ada", "moderator");
  expect(await claim(await new Caller(server).logIn("Bea"))).toBe("not-found");
});
