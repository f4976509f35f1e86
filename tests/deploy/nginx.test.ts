import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { connect } from "node:http2";
import { request } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Caller } from "../server/support/caller.ts";
import { eventually, root, Server } from "../server/support/server.ts";
import { playToMate } from "./game.ts";
import { Nginx } from "./nginx.ts";

const server = new Server(["--behind-proxy", "--web", join(root, "build/web")]);
const nginx = new Nginx([server]);
beforeAll(async () => {
  await server.start();
  await nginx.start();
});
afterAll(async () => {
  await nginx.remove();
  await server.remove();
});

/** Unlike fetch, this leaves the path, the headers and the body's encoding as they are. */
async function get(path: string, headers: OutgoingHttpHeaders = {}, site = nginx) {
  const sent = request(site.url, { path, headers, agent: false }).end();
  const response: IncomingMessage = (await once(sent, "response"))[0];
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

const post = (path: string, init: RequestInit = {}) =>
  fetch(nginx.url + path, { method: "POST", ...init });

test("a game is played over WSS", () => playToMate(nginx, nginx));

test("a stream's lines arrive while it is still open", async () => {
  const owner = await new Caller(server).register("Streamer");
  const { authorization = "" } = (await owner.withToken("play")).headers;
  const sent = request(`${nginx.url}/api/stream/event`, { headers: { authorization } }).end();
  let heard = "";
  sent.on("response", (response) =>
    response.on("data", (chunk) => {
      heard += chunk;
    }),
  );
  const game = await post("/api/challenge/ai", {
    headers: { authorization },
    body: new URLSearchParams({ level: "1", color: "white" }),
  });
  const { id } = await game.json();
  await eventually(() => heard).toContain(`"gameId":"${id}"`);
  sent.destroy();
});

test("the server knows that it is behind TLS, and which pages are its own", async () => {
  const own = await post("/api/v1/session", { headers: { origin: nginx.url } });
  expect(own.headers.get("set-cookie")).toContain("; Secure");
  expect(own.headers.get("strict-transport-security")).toBe("max-age=31536000");
  const plain = { origin: nginx.url.replace("https", "http"), "x-forwarded-proto": "http" };
  expect((await post("/api/v1/session", { headers: plain })).status).toBe(403);
});

test("a request over HTTP/2 keeps its host and port", async () => {
  const session = connect(nginx.url);
  const asked = session.request({
    ":method": "POST",
    ":path": "/api/v1/session",
    origin: nginx.url,
  });
  const [headers] = await once(asked.end().resume(), "response");
  session.close();
  expect(headers["set-cookie"]).toHaveLength(1);
});

test("plain HTTP answers certificate challenges, and redirects the rest", async () => {
  const challenges = join(nginx.folder, "html/.well-known/acme-challenge");
  mkdirSync(challenges, { recursive: true });
  writeFileSync(join(challenges, "token"), "proof");
  const proof = await fetch(`${nginx.plainUrl}/.well-known/acme-challenge/token`, {
    redirect: "error",
  });
  expect(await proof.text()).toBe("proof");
  const moved = await fetch(`${nginx.plainUrl}/new?rules=chess`, { redirect: "manual" });
  expect(moved.headers.get("location")).toBe("https://127.0.0.1/new?rules=chess");
});

test.each(["/metrics", "/diagnostics"])("%s stays private", async (path) => {
  expect((await fetch(server.url + path)).status).toBe(200);
  for (const spelling of [path, `${path}?a`, `/${path}`, `/assets/..${path}`]) {
    const { status, headers } = await get(spelling, { "x-forwarded-for": "" });
    // The server marks all its answers so. This one is Nginx's own.
    expect([status, headers["referrer-policy"]], spelling).toEqual([404, undefined]);
  }
});

test.each([
  ["/api/v1/nothing", 16],
  ["/api/v1/admin/nothing", 256],
])(
  "Nginx refuses exactly the bodies for %s that the server would, and in its words",
  async (path, kb) => {
    for (const bytes of [kb * 1024, kb * 1024 + 1]) {
      const init = { method: "POST", body: " ".repeat(bytes) };
      const direct = await fetch(server.url + path, init);
      const proxied = await post(path, init);
      expect(direct.status).toBe(bytes % 2 ? 413 : 404);
      expect([proxied.status, await proxied.json()]).toEqual([direct.status, await direct.json()]);
    }
  },
);

test("assets are cached in each encoding, and outlast the server as nothing else does", async () => {
  const folder = join(root, "build/web/assets");
  const name = readdirSync(folder)
    .find((file) => file.endsWith(".js.br"))
    ?.slice(0, -3);
  const expectAssets = async () => {
    for (const [offer, encoding, ending] of [
      ["gzip, deflate, br, zstd", "br", ".br"],
      ["gzip, br;q=0", "gzip", ".gz"],
      ["identity", undefined, ""],
    ] as const) {
      const { headers, body } = await get(`/assets/${name}`, { "accept-encoding": offer });
      expect(headers["content-encoding"]).toBe(encoding);
      expect(headers).toMatchObject({ vary: "Accept-Encoding" });
      expect(headers["cache-control"]).toContain("immutable");
      expect(body.equals(readFileSync(join(folder, name + ending)))).toBe(true);
    }
  };
  await expectAssets();
  expect((await get("/")).status).toBe(200);

  await server.stop();
  await expectAssets();
  for (const path of ["/", "/api/v1/sets"]) {
    const { status, body } = await get(path);
    expect([status, JSON.parse(String(body)).code]).toEqual([503, "unavailable"]);
  }
  await server.start();
  expect((await get("/")).status).toBe(200);
});

describe("with two nodes", () => {
  const newer = new Server();
  const both = new Nginx([server, newer]);
  beforeAll(async () => {
    const web = join(newer.data, "web");
    mkdirSync(join(web, "assets"), { recursive: true });
    writeFileSync(join(web, "index.html"), "newer");
    for (const n of [1, 2]) writeFileSync(join(web, `assets/new-${n}.js`), "new");
    await newer.start(["--behind-proxy", "--web", web]);
    await both.start();
  });
  afterAll(async () => {
    await both.remove();
    await newer.remove();
  });

  async function whoAnswers(): Promise<string[]> {
    const answers = new Set<string>();
    for (let i = 0; i < 4; ++i) {
      const { status, body } = await get("/", {}, both);
      expect(status).toBe(200);
      answers.add(String(body) === "newer" ? "newer" : "older");
    }
    return [...answers].sort();
  }

  test("an asset that only one of them has is found", async () => {
    for (const n of [1, 2]) {
      expect(String((await get(`/assets/new-${n}.js`, {}, both)).body)).toBe("new");
    }
    expect((await get("/assets/none.js", {}, both)).status).toBe(404);
  });

  test("no request fails when one dies, and it is used again once it is back", async () => {
    expect(await whoAnswers()).toEqual(["newer", "older"]);
    await server.stop("SIGKILL");
    expect(await whoAnswers()).toEqual(["newer"]);
    await server.start();
    await eventually(whoAnswers).toEqual(["newer", "older"]);
  });
});
