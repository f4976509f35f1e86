import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { WebSocket } from "ws";
import { Player } from "../support/player.ts";
import { Server, temporaryFolder } from "../support/server.ts";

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
  expect(await (await get("/healthz")).text()).toBe("ok\n");
  expect(await (await get("/readyz")).text()).toBe("ready\n");
  const player = await new Player(server).connect();
  await player.create({ rules: "chess" });
  await player.sendText("?", null);
  const metrics = await (await get("/metrics")).text();
  expect(metrics).toContain("\nsixfold_sockets 1\n");
  expect(metrics).toContain("\nsixfold_live_tables 1\n");
  expect(metrics).toContain("\nsixfold_events_total 2\n");
  expect(metrics).toContain('\nsixfold_refusals_total{code="malformed-message"} 1\n');
});

test("a screen's address gets the page, and a missing file or route does not", async () => {
  const page = await get("/t/abcdefghijkm?from=link");
  expect(await page.text()).toBe("the page");
  expect(page.headers.get("content-security-policy")).toContain("default-src 'self'");
  for (const path of ["/assets/gone.js", "/api/v1/nothing", "/api/v1/tables/abcdefghijkm/game.json"]) {
    expect((await get(path)).status).toBe(404);
  }
  expect((await get("/api/v1/session")).status).toBe(405);
  expect((await get("/api/v1/socket")).status).toBe(426);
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

test("another site's page gets no session and no socket, and no cookie gets no socket", async () => {
  const origin = "https://elsewhere.example";
  const session = await fetch(`${server.url}/api/v1/session`, { method: "POST", headers: { origin } });
  expect(session.status).toBe(403);

  const { cookie } = await new Player(server).connect();
  const refusal = (headers: Record<string, string>) =>
    new Promise((refused) =>
      new WebSocket(`${server.url}/api/v1/socket`, { headers }).on("error", refused),
    ).then(String);
  expect(await refusal({ cookie, origin })).toContain("403");
  expect(await refusal({ cookie: "sixfold-session=wrong" })).toContain("401");
  expect(await refusal({})).toContain("401");
});
