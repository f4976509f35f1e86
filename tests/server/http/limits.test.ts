import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, password, type Reply } from "../support/caller.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server(["--rate-scale", "1"]);
beforeAll(() => server.start());
afterAll(() => server.remove());

let addresses = 1;
/** A loopback address that no limit has counted yet. */
const newAddress = () => `127.0.0.${++addresses}`;
const caller = (address = newAddress()) => new Caller(server, address);

/**
 * Repeats an action until it is refused for its rate, and expects that to come after `burst` and
 * those that the time taken has earned, at one for each `interval` milliseconds.
 */
async function expectRate(burst: number, interval: number, act: (i: number) => Promise<Reply>) {
  const began = Date.now();
  for (let allowed = 0; ; allowed++) {
    const reply = await act(allowed);
    expect(allowed).toBeLessThanOrEqual(burst + (Date.now() - began + 1) / interval);
    if (reply.status !== 429) continue;
    expect(allowed).toBeGreaterThanOrEqual(burst);
    expect(Number(reply.headers["retry-after"])).toBeGreaterThan(0);
    expect(Number(reply.headers["retry-after"])).toBeLessThanOrEqual(Math.ceil(interval / 1000));
    return reply.body.message;
  }
}

test("an address's requests are limited, and its neighbour's go through", async () => {
  const address = newAddress();
  // In one write, since a client that waits for each answer may be slower than the limit.
  const socket = connect({
    port: Number(new URL(server.url).port),
    localAddress: address,
    host: "127.0.0.1",
  });
  const asked = "GET /api/v1/nothing HTTP/1.1\r\nHost: x\r\n";
  socket.write(`${`${asked}\r\n`.repeat(11_999)}${asked}Connection: close\r\n\r\n`);
  const statuses = Array.from((await text(socket)).matchAll(/HTTP\/1.1 (\d+)/g), (line) => line[1]);
  expect(statuses.indexOf("429")).toBeGreaterThanOrEqual(6000);
  await caller(address).ok("GET /healthz");
  await caller().ok("GET /leaderboards");
});

test("an account's requests are limited, from whatever address", async () => {
  const [home, work] = [await caller().asGuest(), caller()];
  work.cookie = home.cookie;
  const message = await expectRate(300, 100, (i) => (i % 2 ? home : work).call("GET /session"));
  expect(message).toContain("your account");
  await home.ok("DELETE /sessions");
});

test("an address's new guests are limited, those it has go on, and the log names the setting once", async () => {
  const address = newAddress();
  const first = caller(address);
  await expectRate(900, 4000, (i) => (i ? caller(address) : first).call("POST /session"));
  await first.ok("POST /session");

  await Promise.all(Array.from({ length: 20 }, () => caller(address).call("POST /session")));
  await caller().register("Marker");
  await eventually(() => server.log).toContain("an account was registered");
  expect(server.log.match(/rate_scale.*new guests from your address/g)).toHaveLength(1);
});

test("an address's downloads are limited", async () => {
  const reader = caller();
  await expectRate(600, 500, () => reader.call("GET /tables/abcdefghijkm/game.json"));
});

test("an account's exports are limited", async () => {
  const owner = await caller().asGuest();
  await expectRate(3, 60_000, () => owner.call("GET /account/export"));
});

test("an address's registrations are limited", async () => {
  await caller().register("Taken");
  const address = newAddress();
  const guests = await Promise.all(Array.from({ length: 5 }, () => caller(address).asGuest()));
  await expectRate(900, 4000, (i) =>
    (guests[i % guests.length] as Caller).call("POST /register", { name: "Taken", password }),
  );
});

test("password attempts are limited by account and by address", async () => {
  const owner = await caller().register("Forgetful");
  const attempt = (name: string) => ({ name, password: "not this one" });
  await expectRate(10, 60_000, () => owner.call("POST /account/delete", { password: "nor this" }));
  const one = caller();
  await expectRate(900, 4000, () => one.call("POST /login", attempt("?")));
});

test("reports are limited by account and by address", async () => {
  const report = { account: (await caller().asGuest()).account.id, reason: "again" };
  const one = await caller().asGuest();
  await expectRate(10, 600_000, () => one.call("POST /reports", report));
  const address = newAddress();
  await expectRate(60, 60_000, async () =>
    (await caller(address).asGuest()).call("POST /reports", report),
  );
});

async function expectRoomFor(most: number, act: () => Promise<string | undefined>) {
  for (let i = 0; i < most; i++) expect(await act()).toBeUndefined();
  expect(await act()).toBe("limit-reached");
}

test("an account has 20 tokens and 20 groups, and a group six tables", async () => {
  const host = await caller().register("Collector");
  const token = { label: "a bot", scopes: ["read"] };
  await expectRoomFor(20, () => host.refusal("POST /account/tokens", token));
  const { id } = await host.ok("POST /groups", { name: "Club" });
  await expectRoomFor(19, () => host.refusal("POST /groups", { name: "Club" }));
  const player = await host.player();
  await expectRoomFor(6, async () =>
    host.refusal(`PUT /groups/${id}/tables/${await player.create({ rules: "chess" })}`),
  );
});

test("requests that come at once get no more tokens or groups than those in turn", async () => {
  const host = await caller().register("Hasty");
  const granted = async (line: string, body: object) => {
    const replies = await Promise.all(Array.from({ length: 30 }, () => host.call(line, body)));
    return replies.filter(({ status }) => status === 201).length;
  };
  expect(await granted("POST /account/tokens", { label: "a bot", scopes: ["read"] })).toBe(20);
  expect(await granted("POST /groups", { name: "Club" })).toBe(20);
});

test("an account mutes or blocks 500 others, and can still change those", async () => {
  const weary = await caller().asGuest();
  server.sql(`
    insert into accounts (id, name) select n, 'A Bore' from generate_series(1, 501) as n;
    insert into relations select '${weary.account.id}', n, 'mute' from generate_series(1, 499) as n`);
  let next = 500;
  await expectRoomFor(1, () => weary.refusal(`PUT /account/relations/${next++}`, { kind: "mute" }));
  await weary.ok("PUT /account/relations/1", { kind: "block" });
});

test("the oldest of an account's logins ends when it would have over 50", async () => {
  const oldest = await caller().register("Roamer");
  server.sql(`insert into sessions (token_digest, account_id)
              select n, '${oldest.account.id}' from generate_series(1, 48) as n`);
  const fiftieth = await caller().logIn("Roamer");
  await oldest.ok("GET /session");
  await caller().logIn("Roamer");
  expect(await oldest.refusal("GET /session")).toBe("unauthenticated");
  await fiftieth.ok("GET /session");
});

test("a body that is too deep, not JSON or not as described is refused with the cause", async () => {
  const guest = await caller().asGuest();
  const nested = (depth: number) => `{"name":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;
  const causes: [body: string, cause: string][] = [
    [nested(9), "too deep"],
    [nested(8), "must be a string"],
    ["", "not JSON"],
    ['{"name":"\\ud800"}', "not JSON"],
    ["[]", "must be a JSON object"],
    ["{}", "is missing"],
    ['{"name":"Club","nmae":1}', "nmae"],
  ];
  for (const [body, cause] of causes) {
    expect((await guest.call("POST /groups", body)).body).toEqual({
      code: "malformed-request",
      message: expect.stringContaining(cause),
    });
  }
  await guest.ok("POST /groups", '\ufeff { "name": "Club" }\r\n');
});
