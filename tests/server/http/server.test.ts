import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, operations, unexercised } from "../support/caller.ts";
import { Player } from "../support/player.ts";
import { root, Server, temporaryFolder } from "../support/server.ts";

const folder = temporaryFolder();
const web = join(folder, "web");
mkdirSync(join(web, "assets"), { recursive: true });
writeFileSync(join(folder, "outside.txt"), "outside");
symlinkSync(join(folder, "outside.txt"), join(web, "link.txt"));
writeFileSync(join(web, "index.html"), "the page");
writeFileSync(join(web, "assets/app-1.js"), "the script");
writeFileSync(join(web, "assets/app-1.js.gz"), gzipSync("the script"));

const server = new Server(["--web", web]);
beforeAll(() => server.start());
afterAll(async () => {
  await server.remove();
  rmSync(folder, { recursive: true });
});

const get = (path: string, headers = {}) => fetch(server.url + path, { headers });

/** Sends bytes that `fetch` would tidy or refuse, and returns all of the reply. */
function raw(bytes: string): Promise<string> {
  const socket = connect(Number(new URL(server.url).port), "127.0.0.1");
  socket.write(bytes);
  return text(socket);
}

test("health, readiness and metrics answer", async () => {
  const monitor = new Caller(server);
  expect((await monitor.call("GET /healthz")).text).toBe("ok\n");
  expect((await monitor.call("GET /readyz")).text).toBe("ready\n");
  const player = await new Player(server).connect();
  await player.create({ rules: "chess" });
  await player.sendText("?", null);
  const metrics = (await monitor.call("GET /metrics")).text;
  expect((await monitor.ok("GET /diagnostics")).farm.asked).toBe("auto");
  expect(metrics).toContain("\nsixfold_sockets 1\n");
  expect(metrics).toContain("\nsixfold_live_tables 1\n");
  expect(metrics).toContain("\nsixfold_events_total 2\n");
  expect(metrics).toContain('\nsixfold_refusals_total{code="malformed-message"} 1\n');
});

test("a screen's address gets the page, and a missing file or route does not", async () => {
  const page = await get("/t/abcdefghijkm?from=link");
  expect(await page.text()).toBe("the page");
  expect(page.headers.get("content-security-policy")).toContain("default-src 'self'");
  expect((await get("/assets/gone.js")).status).toBe(404);
  expect((await fetch(server.url, { method: "POST" })).status).toBe(405);

  const guest = await new Caller(server).asGuest();
  expect(await guest.refusal("GET /nothing")).toBe("not-found");
  expect(await guest.refusal("GET /tables/abcdefghijkm/game.json")).toBe("not-found");
  expect(await guest.refusal("GET /socket")).toBe("upgrade-required");
  expect((await guest.call("PUT /session")).headers.allow).toBe("POST, GET, DELETE");
});

test("assets are compressed for clients that allow it, and cached", async () => {
  const packed = await get("/assets/app-1.js", { "accept-encoding": "br, gzip;q=0.5" });
  expect(packed.headers.get("content-encoding")).toBe("gzip");
  expect(packed.headers.get("cache-control")).toContain("immutable");
  expect(await packed.text()).toBe("the script");
  const plain = await get("/assets/app-1.js", { "accept-encoding": "gzip;q=0" });
  expect(plain.headers.get("content-encoding")).toBeNull();

  const etag = (await get("/")).headers.get("etag");
  expect((await get("/", { "if-none-match": etag })).status).toBe(304);
  const head = await raw("HEAD / HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n");
  expect(head).toMatch(/Content-Length: 8\r\n(.+\r\n)*\r\n$/);
});

test.each(["/../outside.txt", "/assets/../../outside.txt", "/%2e%2e/outside.txt", "/link.txt"])(
  "%s stays inside the web folder",
  async (path) => {
    expect(await raw(`GET ${path} HTTP/1.0\r\n\r\n`)).toMatch(/^HTTP\/1.1 404/);
  },
);

test("a broken or oversized request gets its status", async () => {
  expect(await raw("hello\r\n\r\n")).toMatch(/^HTTP\/1.1 400/);
  expect(await raw(`GET / HTTP/1.1\r\nX: ${"a".repeat(20_000)}\r\n\r\n`)).toMatch(/^HTTP\/1.1 431/);
  expect(await raw("POST /api/v1/session HTTP/1.1\r\nContent-Length: 99999\r\n\r\n")).toMatch(
    /^HTTP\/1.1 413/,
  );
});

test("a guest keeps its identity by a cookie that is neither stored nor logged", async () => {
  const player = await new Player(server).connect();
  const { account, cookie } = player;
  await player.connect();
  expect(player.account).toEqual(account);
  expect((await new Player(server).connect()).account.id).not.toBe(account.id);

  const token = cookie.split("=")[1] ?? "";
  expect(token).toHaveLength(52);
  expect(server.sql("select * from sessions")).not.toContain(token);
  expect(server.log).not.toContain(token);
});

test("over TLS the generated certificate verifies, and the cookie is secure", async () => {
  const cookie = await new Promise((answered, failed) => {
    const options = { method: "POST", ca: server.certificate };
    request(`${server.tlsUrl}/api/v1/session`, options, (response) =>
      answered(response.resume().headers["set-cookie"]?.[0]),
    )
      .on("error", failed)
      .end();
  });
  expect(cookie).toMatch(/^__Host-sixfold-session=\w+; .*HttpOnly; SameSite=Lax; Secure$/);
});

const example = (path: string) => path.replace("/api/v1", "").replaceAll(/{\w+}/g, "abcdefghijkm");

test("another site's page can change nothing and gets no socket", async () => {
  const guest = await new Caller(server).asGuest();
  for (const origin of ["https://elsewhere.example", "null", `${server.url}.example`]) {
    guest.headers = { origin };
    for (const { method, path } of operations.filter(({ method }) => method !== "GET")) {
      expect(await guest.refusal(`${method} ${example(path)}`), path).toBe("cross-origin");
    }
    expect(await guest.socket()).toEqual({ refusal: "cross-origin" });
  }
  guest.headers = { origin: server.url };
  expect((await guest.socket()).hello?.account).toEqual(guest.account);
});

test("each operation admits just those whom its description names", async () => {
  const member = await new Caller(server).register("Scoped");
  const stranger = new Caller(server);
  const bots = new Map<string, Caller>();
  for (const scope of ["read", "play", "chat"]) bots.set(scope, await member.withToken(scope));

  for (const { method, path, security } of operations) {
    const line = `${method} ${example(path)}`;
    stranger.cookie = "sixfold-session=wrong";
    expect((await stranger.refusal(line)) === "unauthenticated", line).toBe(security.length > 0);
    if (security.length === 0) continue;
    const needed: string[] | undefined = security[1]?.token;
    for (const [scope, bot] of bots) {
      const admitted = needed?.every((each) => each === scope) ?? false;
      expect((await bot.refusal(line)) !== "missing-scope", `${line} ${scope}`).toBe(admitted);
    }
  }
});

test("the routes are the documented operations, and a test file exercises each", () => {
  const read = (folder: string) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => /\.(cpp|ts)$/.test(name))
      .map((name) => readFileSync(join(root, folder, name), "utf8"))
      .join();
  const adapters = ["app", "http", "rest", "lichess", "ws"].map((name) => read(`server/${name}`));
  const routes = adapters.join().matchAll(/"([A-Z]+) (\/[^"]+)",\s+Access::/g);
  const probes = ["/healthz", "/readyz", "/metrics", "/diagnostics"].map((path) => `GET ${path}`);
  expect([...probes, ...[...routes].map(([, method, path]) => `${method} ${path}`)].sort()).toEqual(
    operations.map(({ method, path }) => `${method} ${path}`).sort(),
  );

  const tests = read("tests/server");
  const tags = [...new Set(operations.map(({ tags }) => tags[0]))];
  expect(tags.filter((tag) => !tests.includes(`unexercised("${tag}")`))).toEqual([]);
  expect(unexercised("server")).toEqual([]);
});
