import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Caller, unexercised } from "../support/caller.ts";
import { eventually, Server } from "../support/server.ts";
import { blitz, gameBetween, type Program, program, seatAt } from "./fixtures.ts";

const server = new Server();
let robo: Program;
let ada: Program;
let bea: Program;
let stranger: Caller;

beforeAll(async () => {
  await server.start();
  robo = await program(server, "Robo", "bot");
  ada = await program(server, "Ada", "board");
  bea = await program(server, "Bea", "board");
  stranger = new Caller(server);
});
afterAll(() => server.remove());

test("a token's test names Lichess's scopes, and only the fitting ones", async () => {
  const mute = (await robo.owner.withToken("play")).headers.authorization?.slice(7) ?? "";
  const scopes = "challenge:read,challenge:write";
  const body = `${robo.token},${ada.token}, ${mute},wrong\n`;
  expect(await stranger.ok("POST /api/token/test", body)).toEqual({
    [robo.token]: { userId: "robo", scopes: `bot:play,${scopes}`, expires: null },
    [ada.token]: { userId: "ada", scopes: `board:play,${scopes}`, expires: null },
    [mute]: { userId: "robo", scopes, expires: null },
    wrong: null,
  });
  expect((await stranger.call("POST /api/token/test", "")).body.error).toMatch(/1 to 20 tokens/);
});

test("a bot is marked, and is online while it has a stream open", async () => {
  const marked = { id: "robo", username: "Robo", title: "BOT" };
  expect(await robo.api.ok("GET /api/account")).toMatchObject(marked);
  expect(await stranger.ok("GET /api/user/ROBO")).toMatchObject(marked);
  expect((await stranger.ok("GET /players/robo")).account.bot).toBe(true);
  expect(await ada.api.ok("GET /api/account")).not.toHaveProperty("title");

  const online = async () =>
    (await stranger.ok("GET /api/users/status?ids=robo%2Cnobody,Ada")).map(
      ({ id, online }: { id: string; online: boolean }) => `${id} ${online}`,
    );
  expect(await online()).toEqual(["robo false", "ada false"]);
  const streams = [robo, ada].map(({ api }) => api.stream("GET /api/stream/event"));
  await eventually(online).toEqual(["robo true", "ada true"]);
  const listed = await stranger.stream("GET /api/bot/online?nb=512");
  await eventually(() => listed.all).toMatchObject([marked]);
  expect((await stranger.ok("GET /bots")).bots).toMatchObject([{ account: { name: "Robo" } }]);
  for (const stream of streams) (await stream).hangUp();
  await eventually(online).toEqual(["robo false", "ada false"]);
});

test("a browser's challenge reaches a bot, whose game is streamed to its end", async () => {
  const events = await robo.api.stream("GET /api/stream/event");
  const person = await (await new Caller(server).asGuest()).player();
  const id = await person.create({
    rules: "chess",
    clock: { initial_ms: 180_000, increment_ms: 2000 },
    ready_check: true,
    seats: [
      { side: 1, occupant: "me" },
      { side: 2, occupant: "invite", account: robo.owner.account.id },
    ],
  });
  expect((await events.until("challenge")).challenge).toMatchObject({
    id,
    url: `${server.url}/t/${id}`,
    direction: "in",
    challenger: { name: person.account.name, rating: 1500, provisional: true },
    destUser: { id: "robo", title: "BOT" },
    variant: { key: "standard" },
    speed: "blitz",
    timeControl: { type: "clock", limit: 180, increment: 2 },
    color: "white",
  });
  await person.do("table.ready", { table: id, ready: true });
  await robo.api.ok(`POST /api/challenge/${id}/accept`);
  await robo.api.ok(`POST /api/challenge/${id}/accept`);
  await events.until("gameStart", { game: { id, color: "black", isMyTurn: false } });
  const bot = await seatAt(robo, id);
  expect(bot.full).toMatchObject({
    initialFen: "startpos",
    clock: { initial: 180_000, increment: 2000 },
    black: { name: "Robo" },
    state: { moves: "", status: "started", wtime: 180_000, binc: 2000, legal: [] },
  });

  await person.play(id, 1, "f3");
  expect((await bot.until({ moves: "f2f3" })).legal).toHaveLength(20);
  expect(await robo.api.ok("GET /api/account/playing")).toMatchObject({
    nbMyTurn: 1,
    nowPlaying: [{ gameId: id, lastMove: "f2f3", opponent: { username: person.account.name } }],
  });
  await bot.do("move/e7e5?offeringDraw=false");
  await eventually(() => person.notation(id)).toHaveLength(2);
  await person.play(id, 1, "g4");
  await bot.do("move/d8h4");
  await bot.until({ moves: "f2f3 e7e5 g2g4 d8h4", status: "mate", winner: "black" });
  await eventually(() => bot.lines.ended).toBe(true);
  await events.until("gameFinish", { game: { id, winner: "black" } });
  expect(events.all.map(({ type }) => type)).toEqual(["challenge", "gameStart", "gameFinish"]);
  events.hangUp();

  const pgn = (await stranger.call(`GET /game/export/${id}`)).text;
  expect(pgn).toMatch(/\[BlackTitle "BOT"\].*1\. f3 {.*Qh4#\s{.*}\s0-1/s);
  const again = await seatAt(robo, id);
  expect(again.full.state.status).toBe("mate");
  await eventually(() => again.lines.ended).toBe(true);
});

test("challenges are listed, sent again on connecting, declined and canceled", async () => {
  const first = await robo.api.ok("POST /api/challenge/ada", "days=3&variant=chess960&rated=False");
  const second = await robo.api.ok("POST /api/challenge/ada", { days: null });
  expect(first).toMatchObject({ timeControl: { daysPerTurn: 3 }, variant: { key: "chess960" } });
  expect(second.timeControl).toEqual({ type: "unlimited" });
  const sent = await robo.api.stream("GET /api/stream/event");
  const got = await ada.api.stream("GET /api/stream/event");
  for (const each of [sent, got]) await eventually(() => each.of("challenge")).toHaveLength(2);
  expect(await ada.api.ok("GET /api/challenge")).toMatchObject({ in: [{}, {}], out: [] });

  for (const { api } of [robo, bea]) {
    expect(await api.refusal(`POST /api/challenge/${first.id}/accept`)).toBe("not-found");
  }
  await ada.api.ok(`POST /api/challenge/${first.id}/decline`, "reason=tooSlow");
  await sent.until("challengeDeclined", { challenge: { declineReasonKey: "tooslow" } });
  expect(await ada.api.refusal(`POST /api/challenge/${second.id}/cancel`)).toBe("not-found");
  await robo.api.ok(`POST /api/challenge/${second.id}/cancel`);
  await got.until("challengeCanceled", { challenge: { id: second.id } });
  expect(await ada.api.refusal(`POST /api/challenge/${second.id}/accept`)).toBe("not-found");
  for (const each of [sent, got]) each.hangUp();
});

test("a streamed challenge tells its answer, and ends with its stream", async () => {
  const challenge = async () => {
    const lines = await ada.api.stream("POST /api/challenge/Robo", "keepAliveStream=true");
    await eventually(() => lines.all).toHaveLength(1);
    return { lines, path: `/api/challenge/${lines.all[0]?.id}` };
  };
  const declined = await challenge();
  await robo.api.ok(`POST ${declined.path}/decline`);
  await eventually(() => declined.lines.all[1]).toEqual({ done: "declined" });
  const dropped = await challenge();
  dropped.lines.hangUp();
  await eventually(async () => (await ada.api.ok(`GET ${dropped.path}/show`)).status).toBe(
    "canceled",
  );
});

test.each([
  ["clock.limit=300", /both its time and its increment/],
  ["clock.limit=5m&clock.increment=0", /'clock.limit' must be a whole number from 0 to 10800/],
  ["clock.limit=0&clock.increment=0", /at least a second/],
  ["days=1&clock.limit=60&clock.increment=0", /not both/],
  ["variant=atomic", /no rules 'atomic', only chess, chess960/],
  ["color=green", /'color' must be one of random, white, black/],
  ["rated=maybe", /'rated' must be true or false/],
  ["rated=true", /needs a clock/],
  ["fen=8/8/8/8/8/8/8/8+w+-+-+0+1", /king/],
  ["fen=%ff", /UTF-8/],
  ['{"rated":', /not JSON/],
])("the challenge %s is refused with its cause", async (body, cause) => {
  const { status, body: refusal } = await robo.api.call("POST /api/challenge/ada", body);
  expect([status, refusal.error]).toEqual([400, expect.stringMatching(cause)]);
});

test("a move that comes twice is played once", async () => {
  const { white, black } = await gameBetween(robo, ada);
  await Promise.all([white.do("move/e2e4"), white.do("move/e2e4"), white.do("move/e2e4")]);
  await white.do("move/e4");
  expect(await white.error("move/d2d4")).toBe("it is not your turn");
  await black.do("move/e7e5");
  await white.do("move/e2e4");
  await white.do("move/e2e4?ply=0");
  expect(await white.error("move/d2d4?ply=0")).toBe("the game is at ply 2, not 0");
  expect(await white.error("move/e4e5")).toBeDefined();
  expect(await white.error("move/resign:2")).toMatch(/ruling/);
  await white.do("resign");
  await white.do("resign");
  await black.until({ status: "resign", winner: "black" });
  expect(black.lines.of("gameState").map(({ moves }) => moves)).toEqual([
    "e2e4",
    "e2e4 e7e5",
    "e2e4 e7e5",
  ]);
});

test.each([
  ["fromPosition", "4k3/P7/8/8/8/8/8/4K2R w K - 0 1", "e1h1 e8e7 a7a8n", "e1g1 e8e7 a7a8n"],
  ["chess960", "4k3/8/8/8/8/8/8/1K5R w H - 0 1", "b1h1", "b1h1"],
])("%s has its position, and castles as Lichess's bots do", async (variant, fen, sent, moves) => {
  const { white, play } = await gameBetween(robo, ada, { variant, fen });
  expect(white.full.variant.key).toBe(variant);
  expect(white.full.initialFen.split(" ")[0]).toBe(fen.split(" ")[0]);
  await play(sent);
  await white.until({ moves, wtime: 2147483647 });
  await white.do("resign");
});

test("a challenge from a position whose castling needs Chess960 is played as that", async () => {
  const fen = "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w BGbg - 0 1";
  const { white, play } = await gameBetween(robo, ada, { variant: "fromPosition", fen });
  expect(white.full.variant.key).toBe("chess960");
  await play("e1g1 e8b8");
  await white.until({ moves: "e1g1 e8b8" });
  await white.do("resign");
});

describe.each(["bot", "board"])("under /api/%s", (kind) => {
  const start = (fields?: object) => gameBetween(kind === "bot" ? robo : bea, ada, fields);

  test("a draw is offered, turned down, and agreed to with a move", async () => {
    const { white, black } = await start();
    await white.do("move/e2e4?offeringDraw=true");
    await black.until({ moves: "e2e4", wdraw: true });
    await black.do("draw/no");
    await black.do("move/e7e5?offeringDraw=true");
    expect(await white.until({ bdraw: true })).not.toHaveProperty("wdraw");
    await white.do("draw/false");
    await black.do("draw/yes");
    expect(await white.error("move/a1a8?offeringDraw=true")).toBeDefined();
    await white.do("move/g1f3?offeringDraw=true");
    await black.until({ status: "draw", reason: "agreement" });
  });

  test("a move is taken back, and a repetition is claimed", async () => {
    const { white, black, play } = await start();
    await play("e2e4");
    await white.do("takeback/yes");
    await black.until({ wtakeback: true });
    await black.do("takeback/yes");
    await white.until({ moves: "" });
    await play("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1");
    expect(await white.error("claim-draw")).toMatch(/has not left/);
    expect(await white.error("abort")).toMatch(/resign instead/);
    await black.do("move/f6g8");
    await white.do("claim-draw");
    await black.until({ status: "draw", reason: "threefold" });
  });

  test("players chat, reach the spectators, and abort", async () => {
    const { id, white, black } = await start();
    const watcher = await (await new Caller(server).asGuest()).player();
    await watcher.do("chat.join", { chat: `table:${id}` });
    await white.do("chat", "room=spectator&text=Welcome");
    await white.do("chat", "room=player&text=100%25+caf%C3%A9+%26+%3Cb%3E");
    const text = "100% café & <b>";
    await black.lines.until("chatLine", { room: "player", username: white.full.white.name, text });
    const { api, base } = kind === "bot" ? robo : bea;
    expect(await api.ok(`GET ${base}/${id}/chat`)).toEqual([{ text, user: white.full.white.name }]);
    expect(watcher.last("chat")?.lines).toMatchObject([{ text: "Welcome" }]);
    expect(await white.error("chat", "text=a%1Bb")).toMatch(/control character/);
    await white.do("abort");
    await black.until({ status: "aborted" });
  });
});

test("a PGN has the clock of each move that stands, but no days", async () => {
  const pgn = async (id: string) => (await stranger.call(`GET /game/export/${id}`)).text;
  const clock = { "clock.limit": 3600, "clock.increment": 180 };
  const { id, white, black, play } = await gameBetween(robo, ada, clock);
  await play("e2e4 e7e5 d2d4");
  await white.do("takeback/yes");
  await black.do("takeback/yes");
  await play("g1f3 b8c6");
  await white.do("resign");
  const moves = (await pgn(id)).matchAll(/(\w+)\s{\[%clk\s1:(\d\d)/g);
  // A first move earns no increment, nor does one that was taken back.
  const threes = [...moves].map(([, move, minutes]) => [move, Math.round(Number(minutes) / 3)]);
  expect(threes.join(" ")).toBe("e4,0 e5,0 Nf3,1 Nc6,1");

  const daily = await gameBetween(robo, ada, { days: 3 });
  await daily.play("e2e4 e7e5");
  await daily.white.do("resign");
  expect(await pgn(daily.id)).toContain("1. e4 e5 0-1");
});

test("a request with no login is told of tokens, if one would do", async () => {
  expect((await stranger.call("GET /api/account")).body.error).toContain("Authorization: Bearer");
  expect((await stranger.call("GET /account/tokens")).body.message).not.toContain("Bearer");
});

test("an open stream is presence, and a closed one can lose the game", async () => {
  const winAgainstAbsent = async (stayer: Program) => {
    const clock = { "clock.limit": 100, "clock.increment": 0 };
    const { id, white, black, play } = await gameBetween(stayer, ada, clock);
    await play("e2e4 e7e5 g1f3");
    expect(await white.error("claim-victory")).toMatch(/has not left/);
    black.lines.hangUp();
    await white.lines.until("opponentGone", { gone: true, claimWinInSeconds: 0 });
    expect(white.lines.blanks).toBeGreaterThan(0);
    // As berserk spells it.
    const headers = { authorization: `Bearer ${stayer.token}` };
    const claim = `${server.url}${stayer.base}/${id}/claim-victory/`;
    expect((await fetch(claim, { method: "POST", headers })).status).toBe(200);
    await white.do("claim-victory");
    await white.until({ status: "timeout", winner: "white" });
  };
  await Promise.all([robo, bea].map(winAgainstAbsent));
});

test("each kind of account keeps to its own paths, and to its own games", async () => {
  const { id, white } = await gameBetween(robo, ada);
  expect(await robo.api.refusal(`POST /api/board/game/${id}/resign`)).toBe("wrong-account");
  expect(await ada.api.refusal(`POST /api/bot/game/${id}/resign`)).toBe("wrong-account");
  expect(await robo.api.refusal("POST /api/board/seek", "days=1")).toBe("wrong-account");
  expect(await bea.api.refusal(`GET /api/board/game/stream/${id}`)).toBe("not-found");
  expect(await bea.api.refusal(`POST /api/board/game/${id}/chat`, "text=hi")).toBe("not-found");
  await white.do("abort");
});

test("a seek meets a browser's, and never a bot's", async () => {
  const wanted = { rules: "chess", clock: { initial_ms: 90_000, increment_ms: 1000 } };
  const [bot, person] = [await robo.owner.player(), await bea.owner.player()];
  await bot.do("seek.start", { ...wanted, fill_after_s: 3600 });
  const events = await ada.api.stream("GET /api/stream/event");
  const seek = await ada.api.stream("POST /api/board/seek", "time=1.5&increment=1&ratingRange=");
  await person.do("seek.start", { ...wanted, fill_after_s: 3600 });
  await eventually(() => seek.ended).toBe(true);
  const { game } = await events.until("gameStart", { game: { opponent: { username: "Bea" } } });
  await ada.api.ok(`POST /api/board/game/${game.id}/abort`);
  expect(bot.last("seek.ended")).toBeUndefined();
  await bot.do("seek.cancel");

  const { id } = await ada.api.ok("POST /api/board/seek", "days=2&color=black");
  expect((await bot.send("table.sit", { table: id })).message).toMatch(/invitation/);
  await person.join(id);
  await events.until("gameStart", { game: { id, color: "black", speed: "correspondence" } });
  events.hangUp();
});

test("a seek passes over whoever is outside its range of ratings", async () => {
  const form = "time=2.5&increment=1&ratingRange=";
  for (const range of ["1500", "1800-1500", "low-high"]) {
    expect(await ada.api.refusal("POST /api/board/seek", form + range)).toBe("malformed-request");
  }
  const wanted = { rules: "chess", clock: { initial_ms: 150_000, increment_ms: 1000 } };
  const person = await bea.owner.player();
  const seek = await ada.api.stream("POST /api/board/seek", `${form}2000-2400`);
  await person.do("seek.start", { ...wanted, fill_after_s: 1 });
  await eventually(() => person.last("seek.ended")?.table).toBeDefined();
  expect(seek.ended).toBe(false);
  seek.hangUp();
  await person.do("table.abort", { table: person.last("seek.ended")?.table });
});

test("a bot has a rating, but no place on a leaderboard", async () => {
  const { white, play } = await gameBetween(ada, robo, { ...blitz, rated: true });
  await play("e2e4 e7e5");
  await white.do("resign");
  const { leaderboards } = await stranger.ok("GET /leaderboards");
  expect(leaderboards).toMatchObject([{ leaders: [{ account: { name: "Ada" } }] }]);
  const { perfs } = await robo.api.ok("GET /api/account");
  expect(perfs).toMatchObject({ blitz: { games: 1, rating: 1662 }, rapid: { games: 0 } });
});

test("only a member who has never played becomes a bot", async () => {
  const guest = await new Caller(server).asGuest();
  expect(await guest.refusal("POST /account/bot")).toBe("not-registered");
  await guest.register("Newcomer");
  const game = await guest.ok("POST /api/challenge/ai", { level: 1, color: "white" });
  expect((await guest.call("POST /account/bot")).body.message).toMatch(/Chess with the AI/);
  await guest.ok(`POST /api/board/game/${game.id}/abort`);
  await guest.ok("POST /account/bot");
  expect((await guest.ok("GET /session")).account.bot).toBe(true);

  const { api } = await program(server, "Veteran", "board");
  const { id } = await api.ok("POST /api/challenge/ai");
  await api.ok(`POST /api/board/game/${id}/resign`);
  expect((await api.call("POST /api/bot/account/upgrade")).body.error).toMatch(/finished a game/);
});

test("a revoked token's streams end", async () => {
  const { owner, api } = await program(server, "Fleeting", "bot");
  const events = await api.stream("GET /api/stream/event");
  await owner.ok("DELETE /sessions");
  await eventually(() => events.ended).toBe(true);
  expect(unexercised("bots")).toEqual([]);
});
