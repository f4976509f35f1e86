import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { logoOf, png, usualSite, withRole } from "../staff/fixtures.ts";
import { Caller, unexercised } from "../support/caller.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server(["--io-threads", "1"]);
const visitor = new Caller(server);
let admin: Caller;
beforeAll(async () => {
  await server.start();
  admin = await withRole(server, "Owner", "admin");
});
afterAll(() => server.remove());

test("anyone reads the name and texts that an admin has chosen", async () => {
  expect(await visitor.ok("GET /site")).toEqual({ ...usualSite, logo: null });
  const club = { ...usualSite, name: "Échecs <7b>", welcome: "Hi\nall", contact: "Ask Ms Roy" };
  await admin.ok("PUT /admin/site", club);
  for (const unfit of [
    { name: " " },
    { name: "x".repeat(41) },
    { access: "shut" },
    { guests: 1 },
  ]) {
    expect(await admin.refusal("PUT /admin/site", { ...club, ...unfit })).toBe("malformed-request");
  }
  expect(await visitor.ok("GET /site")).toEqual({ ...club, logo: null });
  expect(JSON.parse((await visitor.call("GET /site/manifest")).text).name).toBe(club.name);
});

test("a logo is served as it came, and cached under an address that changes with it", async () => {
  // Of pixels that do not compress.
  const files = { small: png(64, 17_000), large: png(192, 149_000) };
  await admin.ok("PUT /admin/logo", logoOf(files.small, files.large));
  const { logo } = await visitor.ok("GET /site");
  for (const [size, file] of Object.entries(files)) {
    const response = await fetch(`${server.url}/api/v1/site/logo/${size}.png?v=${logo}`);
    expect(response.headers.get("cache-control")).toContain("max-age");
    expect(Buffer.from(await response.arrayBuffer()).equals(file)).toBe(true);
  }
  expect((await visitor.call("GET /site/manifest")).text).toContain(`large.png?v=${logo}`);

  await admin.ok("PUT /admin/logo", logoOf(png(64), files.large));
  const stale = await visitor.call(`GET /site/logo/small.png?v=${logo}`);
  expect(stale.headers["cache-control"]).toBe("no-cache");
  expect(await visitor.refusal("GET /site/logo/other.png")).toBe("not-found");
  await admin.ok("DELETE /admin/logo");
  expect(await visitor.refusal("GET /site/logo/small.png")).toBe("not-found");
  expect((await visitor.ok("GET /site")).logo).toBeNull();
});

test.each([
  ["the wrong size", logoOf(png(65))],
  ["another format", logoOf(png(64), Buffer.from("<svg/>"))],
  ["no Base64", { ...logoOf(), large: "%%%" }],
])("a logo of %s is refused", async (_fault, logo) => {
  expect((await admin.call("PUT /admin/logo", logo)).body.message).toContain("must be a PNG file");
});

test.each([
  ["login", 16, "content-length"],
  ["login", 16, "transfer-encoding"],
  ["admin/roster", 256, "content-length"],
  ["admin/roster", 256, "transfer-encoding"],
])("%s takes a body of %i KB by %s, and no byte more", async (path, kb, framing) => {
  const statusOf = async (bytes: number) => {
    const headers = {
      cookie: admin.cookie,
      [framing]: framing === "content-length" ? bytes : "chunked",
    };
    const sent = request(`${server.url}/api/v1/${path}`, { method: "POST", headers, agent: false });
    for (let left = bytes; left > 0; left -= 4096) sent.write(" ".repeat(Math.min(left, 4096)));
    const [response] = await once(sent.end(), "response");
    return response.resume().statusCode;
  };
  expect([await statusOf(kb * 1024), await statusOf(kb * 1024 + 1)]).toEqual([400, 413]);
});

test("only a few large bodies are read at once", async () => {
  const begin = () => {
    const headers = { "content-length": 100_000 };
    const options = { method: "POST", headers, agent: false };
    const sent = request(`${server.url}/api/v1/admin/roster`, options).on("error", () => {});
    sent.flushHeaders();
    return sent;
  };
  const unfinished = Array.from({ length: 33 }, begin);
  const [refused] = await Promise.race(unfinished.map((sent) => once(sent, "response")));
  expect(refused.statusCode).toBe(429);
  for (const sent of unfinished) sent.destroy();
  await eventually(() => admin.refusal("PUT /admin/logo", logoOf(png(64), png(192, 20_000)))).toBe(
    undefined,
  );
});

test("every operation was exercised", () => expect(unexercised("site")).toEqual([]));
