import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../support/server.ts";
import { Bridge, lichess, scratchFolder } from "./bridge.ts";
import {
  BEFORE_MATE,
  challenge,
  EVENTS,
  gameFull,
  gameStart,
  line,
  MATED,
  mockLichess,
  state,
  stream,
  TOKEN,
} from "./mock_lichess.ts";
import { hangUp, json, MockSite, silence } from "./mock_site.ts";
import { dribble } from "./wire.ts";

const GAME = "GET /api/bot/game/stream/g";
const MATE = "POST /api/bot/game/g/move/h5f7";
const BEFORE = gameFull("e2e4 e7e5 f1c4 b8c6 d1h5");

/** Ends the game once the mate has been played, and requires that the bot sees it. */
function expectMate(site: MockSite) {
  site.on(MATE, (response, asked) => {
    json({ ok: true })(response, asked);
    site.on(GAME, stream(gameFull("", { state: MATED })));
    site.all(GAME).at(-1)?.response.end();
  });
  return async (bot: Bridge) => {
    expect(await bot.exit).toBe(0);
    expect(bot.text).toContain("Game over: 1-0 (mate)");
  };
}

const ONE_GAME = ["--games", "1", "--timeout", "2"];

test.each([
  ["garbage", "\u0000\u001b[31m<html>\n", "a line is not a JSON object"],
  ["a line without end", "x".repeat(300_000), "a line has more than 262144 bytes"],
  ["an illegal move", line(state("e2e5")), "'e2e5' is illegal"],
  ["half a line and then silence", '{"type":"gameSt', "silence for 2 s"],
  ["a dropped connection", "", "the connection failed"],
])("a game goes on after %s in its stream", async (_, bytes, message) => {
  const site = await mockLichess("BOT", gameStart("g")).start();
  const ended = expectMate(site);
  site.on(
    GAME,
    (response) => response.write(line(BEFORE) + bytes, () => bytes || response.destroy()),
    (response) => dribble(response, line(gameFull(BEFORE_MATE))),
  );
  const bot = lichess("bot", site.url, TOKEN, ...ONE_GAME);
  await ended(bot);
  expect(bot.text).toContain(`game g: ${message}`);
});

test.each([
  ["is answered 502", json({}, 502), "HTTP 502; asking again"],
  ["loses its connection", hangUp, ""],
  ["is not answered", silence, "silence for 2 s; asking again"],
  ["is refused", json({ error: "Try later" }, 400), "h5f7 was not taken: Try later"],
  ["is acknowledged and then lost", json({ ok: true }), "h5f7 has not shown in the stream"],
])("a move that %s is made again", async (_, fault, message) => {
  const site = await mockLichess("BOT", gameStart("g")).start();
  const ended = expectMate(site);
  site.on(GAME, stream(gameFull(BEFORE_MATE))).on(MATE, (response, asked) => {
    expectMate(site);
    fault(response, asked);
  });
  const bot = lichess("bot", site.url, TOKEN, ...ONE_GAME);
  await ended(bot);
  expect(bot.text).toContain(message);
  expect(site.all(MATE).length).toBeGreaterThan(1);
});

test("the event stream is opened again, and a game that is gone frees its place", async () => {
  const site = await mockLichess("BOT").start();
  const escaping = line(gameStart("../../account"));
  site.on(GAME, json({ error: "No such game" }, 404));
  site.on(EVENTS, json({}, 503), (response) => response.end(escaping), stream(gameStart("g")));
  const bot = lichess("bot", site.url, TOKEN, "--at-once", "1");
  await bot.says("game g is left: No such game (HTTP 404)");
  expect(bot.text).toMatch(/events: HTTP 503.*has no valid id.*the site ended the stream/s);
  (await site.nth(EVENTS, 3)).response.write(line(challenge("next")));
  await site.nth("POST /api/challenge/next/accept");

  site.on(EVENTS, json({ error: "No such token" }, 401));
  (await site.nth(EVENTS, 3)).response.end();
  expect(await bot.exit).toBe(1);
  expect(bot.text).toContain("the site refuses the event stream: No such token");
});

// With SIXFOLD_FAULTS=long the test sits out the whole minute.
test("after a 429 nothing is sent, not even to reopen a stream", async () => {
  const site = await mockLichess("BOT", challenge("a"), challenge("b")).start();
  site.on(
    "POST /api/challenge/a/accept",
    (response) => response.writeHead(429, { "Retry-After": "1" }).end(),
    json({ ok: true }),
  );
  const bot = lichess("bot", site.url, TOKEN);
  await bot.says("sending none for 60 s");
  const count = site.asked.length;
  (await site.nth(EVENTS)).response.end();
  await bot.says("the site ended the stream");
  // Meanwhile a bridge that has had no 429 starts, and reopens its stream twice.
  const control = await mockLichess("BOT").start();
  lichess("bot", control.url, TOKEN);
  for (const number of [1, 2]) (await control.nth(EVENTS, number)).response.end();
  await control.nth(EVENTS, 3);
  expect(site.asked).toHaveLength(count);
  if (process.env.SIXFOLD_FAULTS !== "long") return;
  await expect.poll(() => site.asked.length, { timeout: 90_000 }).toBeGreaterThan(count);
  await site.nth("POST /api/challenge/b/accept");
  const [limited, next] = site.asked.slice(count - 1);
  expect((next?.time ?? 0) - (limited?.time ?? 0)).toBeGreaterThanOrEqual(60_000);
});

const botGamesUsedUp = (seconds: number) =>
  json({ error: "You played 100 games", ratelimit: { key: "bot.vsBot.day", seconds } }, 429);

test("when the day's games against bots are used up, moves and people's games go on", async () => {
  const fromBot = (id: string) => challenge(id, { challenger: { id, name: id, title: "BOT" } });
  const site = await mockLichess("BOT", gameStart("g"), fromBot("a")).start();
  site.on(GAME, stream(BEFORE)).on("POST /api/challenge/a/accept", botGamesUsedUp(20_000));
  const bot = lichess("bot", site.url, TOKEN, "--at-once", "3");
  await bot.says("games against bots are used up; starting none for 20000 s");

  (await site.nth(GAME)).response.write(line(state(BEFORE_MATE)));
  await site.nth(MATE);
  (await site.nth(EVENTS)).response.write(line(fromBot("b")) + line(challenge("person")));
  expect((await site.nth("POST /api/challenge/b/")).fields).toEqual({ reason: "later" });
  await site.nth("POST /api/challenge/person/accept");
  expect(site.all("POST /api/challenge/a/accept")).toHaveLength(1);
  expect(bot.text).not.toContain("sending none");
});

test("a challenge that meets that limit is made again after the time that it names", async () => {
  const CHALLENGE = "POST /api/challenge/Other";
  const site = await mockLichess("BOT").start();
  site.on(CHALLENGE, botGamesUsedUp(2), stream({ id: "c" }));
  const bot = lichess("bot", site.url, TOKEN, "--challenge", "Other");
  await bot.says("starting none for 2 s");
  const [first, second] = [await site.nth(CHALLENGE), await site.nth(CHALLENGE, 2)];
  expect(second.time - first.time).toBeGreaterThanOrEqual(2000);
});

test("the token comes from a file too, is never shown, and follows no redirect", async () => {
  const elsewhere = await new MockSite().start();
  const site = await mockLichess().start();
  site.on("GET /api/account", json({ error: `No such token: ${TOKEN}` }, 401), (response) =>
    response.writeHead(302, { Location: `${elsewhere.url}/api/account` }).end(),
  );
  const file = join(scratchFolder(), "token.txt");
  const run = async (content: string | Buffer, status: number, message: string) => {
    writeFileSync(file, content);
    const args = ["lichess", "board", "--url", site.url, "--token-file", file];
    const bridge = new Bridge(args, { env: { http_proxy: elsewhere.url } });
    expect(await bridge.exit).toBe(status);
    expect(bridge.text).toContain(message);
    expect(bridge.text).not.toContain(TOKEN);
  };
  await run(`\ufeff${TOKEN}\r\n`, 2, "refuses the token: No such token: [hidden] (HTTP 401)");
  await run(TOKEN, 1, "a redirect, which is not followed");
  await run(`${TOKEN}\r\nX-Other: 1`, 2, "must hold just one word");
  await run(Buffer.from(`\ufeff${TOKEN}`, "utf16le"), 2, "UTF-16");
  await run("\n", 2, "is empty");
  expect(site.asked.map(({ headers }) => headers.authorization)).toEqual([
    `Bearer ${TOKEN}`,
    `Bearer ${TOKEN}`,
  ]);
  expect(elsewhere.asked).toEqual([]);
});

test("TLS needs a trusted certificate for the very host", async () => {
  const serve = async (name: string) => {
    const file = join(scratchFolder(), "site.pem");
    const request = "req -x509 -newkey ed25519 -noenc -days 1 -subj /CN=test -keyout - -addext";
    const pem = execFileSync("openssl", [...request.split(" "), `subjectAltName=${name}`], {
      stdio: "pipe",
    });
    writeFileSync(file, pem);
    return { file, site: await mockLichess().start({ key: pem, cert: readFileSync(file) }) };
  };
  const right = await serve("IP:127.0.0.1");
  const untrusted = lichess("board", right.site.url, TOKEN);
  expect(await untrusted.exit).toBe(1);
  // The system's store, and not the toolchain's.
  expect(untrusted.text).toMatch(/certificate cannot be verified by \/etc\/.*self-signed/);

  const other = await serve("DNS:other.invalid");
  const misnamed = lichess("board", other.site.url, TOKEN, "--ca-file", other.file);
  expect(await misnamed.exit).toBe(1);
  expect(misnamed.text).toMatch(/cannot be verified.*127\.0\.0\.1/);
  expect([...right.site.asked, ...other.site.asked]).toEqual([]);

  lichess("board", right.site.url, TOKEN, "--ca-file", right.file);
  const env = { SIXFOLD_LICHESS_TOKEN: TOKEN, SSL_CERT_FILE: right.file };
  new Bridge(["lichess", "board", "--url", right.site.url], { env });
  await eventually(() => right.site.all(EVENTS).length).toBe(2);
});
