import { afterAll, beforeAll, expect, test } from "vitest";
import { tracesOf } from "../accounts/traces.ts";
import { blitz, Caller, password, unexercised } from "../support/caller.ts";
import type { Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { swiss, Tournament } from "../tournaments/fixtures.ts";
import { Browser, PushService, vapidClaims } from "./push_service.ts";

const service = new PushService();
const server = new Server();
let rival: Player;

beforeAll(async () => {
  server.environment = { SSL_CERT_FILE: await service.start(server.data), no_proxy: "*" };
  await server.start(["--push-service", service.host, "--push-service", "*.push.invalid"]);
  rival = await (await new Caller(server).register("Rival")).player();
});
afterAll(async () => {
  await server.remove();
  service.stop();
});

const guest = () => new Caller(server).asGuest();
const titles = (browser: Browser) => browser.shown.map(({ title }) => title);

async function subscribe(caller: Caller): Promise<Browser> {
  const browser = new Browser(service);
  await caller.ok("PUT /account/push", browser.subscription);
  return browser;
}

function challenge({ account }: Caller, terms = {}): Promise<string> {
  const seats = [
    { side: 1, occupant: "me" },
    { side: 2, occupant: "invite", account: account.id },
  ];
  return rival.create({ rules: "chess", seats, ...terms });
}

test("a challenge comes signed by the site, and encrypted for each of one's browsers", async () => {
  const laptop = await new Caller(server).register("Ann");
  const browsers = [
    await subscribe(laptop),
    await subscribe(await new Caller(server).logIn("Ann")),
  ];
  const { key } = await laptop.ok("GET /account/push");
  const table = await challenge(laptop, { clock: blitz });
  for (const browser of browsers) {
    await eventually(() => browser.shown).toEqual([
      { title: "Rival challenges you", body: "Chess", path: `/t/${table}` },
    ]);
    const headers = browser.deliveries[0]?.headers;
    expect(headers).toMatchObject({ "content-encoding": "aes128gcm", ttl: "300" });
    const { aud, exp, sub } = vapidClaims(headers?.authorization, key);
    expect([aud, sub]).toEqual([`https://${service.host}`, server.url.replace("http", "https")]);
    expect(exp - Date.now() / 1000).toBeGreaterThan(0);
    expect(exp - Date.now() / 1000).toBeLessThan(24 * 3600);
  }
});

test("your move is told in a slow game that you are away from, and in no other", async () => {
  const own = await guest();
  const socket = await own.player();
  const [fast, watched, slow] = [
    await challenge(own, { clock: blitz }),
    await challenge(own, { clock: { days: 3 } }),
    await challenge(own, { clock: { days: 3 } }),
  ];
  const browser = await subscribe(own);
  await socket.watch(watched);
  for (const table of [fast, watched, slow]) {
    await socket.do("table.sit", { table });
    await eventually(() => rival.log(table).map(({ type }) => type)).toContain("started");
    await rival.do("table.act", { table, seq: rival.log(table).length, action: "e4" });
  }
  await eventually(() => browser.shown.filter(({ title }) => title === "Your move")).toEqual([
    { title: "Your move", body: "Chess with Rival", path: `/t/${slow}` },
  ]);
});

test("a tournament's round is told, with the way to one's table", async () => {
  const entrants = [await guest(), await guest()];
  const browsers = await Promise.all(entrants.map(subscribe));
  const event = await Tournament.of(server, swiss, entrants);
  await event.act("start");
  const [game] = await event.liveGames();
  for (const browser of browsers) {
    await eventually(() => browser.shown).toMatchObject([
      { title: "Club night: round 1 has begun", path: `/t/${game?.table}` },
    ]);
  }
});

test("a subscription ends by request, by logout and by a 410, but not by a redirect", async () => {
  const own = await new Caller(server).register("Bob");
  const [leaving, declining, moved] = await Promise.all(
    [1, 2, 3].map(() => new Caller(server).logIn("Bob")),
  ).then((logins) => logins as [Caller, Caller, Caller]);
  const ended = [await subscribe(leaving), await subscribe(declining), await subscribe(own)];
  await leaving.ok("DELETE /session");
  await declining.ok("DELETE /account/push");
  const [gone, redirected] = [await subscribe(own), await subscribe(moved)];
  service.statuses.set(gone.path, 410).set(redirected.path, 307);

  await challenge(own);
  await eventually(() => server.metric('pushes_total{result="failed"}')).toBe(1);
  await eventually(async () => (await own.ok("GET /account/export")).push_subscriptions).toEqual([
    { endpoint: redirected.subscription.endpoint, created_at: expect.any(Number) },
  ]);
  await challenge(own);
  await eventually(() => titles(redirected)).toHaveLength(2);
  expect(titles(gone)).toHaveLength(1);
  expect(ended.flatMap(titles)).toEqual([]);
  expect(service.deliveries.map(({ path }) => path)).not.toContain("/elsewhere");
});

test("a browser that another account subscribes hears no more of the first", async () => {
  const [first, second] = [await guest(), await guest()];
  const browser = await subscribe(first);
  await second.ok("PUT /account/push", browser.subscription);
  await challenge(first);
  const table = await challenge(second);
  await eventually(() => browser.shown).toMatchObject([{ path: `/t/${table}` }]);
});

// Nothing happens to this account, so no address would be called even if it were accepted.
test("only an HTTPS address at a listed service is accepted, with real keys", async () => {
  const idle = await new Caller(server).register("Idle");
  const { endpoint: own, keys } = new Browser(service).subscription;
  const refusal = (endpoint: string, changed = {}) =>
    idle.refusal("PUT /account/push", { endpoint, keys: { ...keys, ...changed } });
  const { host } = service;
  const port = host.split(":")[1];
  for (const endpoint of [
    `http://${host}/a`,
    `https://127.0.0.1:${port}/a`,
    `https://[::1]:${port}/a`,
    `https://${host}@other.invalid/a`,
    `https://user@${host}/a`,
    `https://${host}.other.invalid/a`,
    `https://not${host}/a`,
    `https://${host}/a b`,
    "https://push.invalid/a",
    "https://.push.invalid/a",
    "https://notpush.invalid/a",
    "https://a.push.invalid.other.invalid/a",
    "https://a.push.invalid:8443/a",
    ...["/", "?", "#", "\\", "@", ":1"].map(
      (mark) => `https://other.invalid${mark}.push.invalid/a`,
    ),
    "",
  ]) {
    expect(await refusal(endpoint), endpoint).toBe("refused");
  }
  const offCurve = Buffer.alloc(65, 4).toString("base64url");
  for (const changed of [{ p256dh: offCurve }, { p256dh: "" }, { auth: "c2hvcnQ" }]) {
    expect(await refusal(own, changed)).toBe("malformed-request");
  }

  expect(await refusal("https://a.push.invalid/a")).toBeUndefined();
  expect(server.sql(tracesOf(idle.account))).toContain("push_subscriptions");
  await idle.ok("POST /account/delete", { password });
  await eventually(() => server.sql(tracesOf(idle.account))).toBe("");
});

test("the site's key outlasts a restart, and with no service there is none", async () => {
  const caller = await guest();
  const { key } = await caller.ok("GET /account/push");
  await server.stop();
  await server.start(["--push-service", service.host]);
  expect(await caller.ok("GET /account/push")).toEqual({ key });
  await server.stop();
  await server.start(["--push-service", "none"]);
  expect(await caller.refusal("GET /account/push")).toBe("not-found");
});

test("every operation on notifications has been exercised", () => {
  expect(unexercised("push")).toEqual([]);
});
