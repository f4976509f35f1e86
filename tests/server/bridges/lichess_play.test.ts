import { expect, test } from "vitest";
import { lichess } from "./bridge.ts";
import {
  AS_BLACK,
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
import { json } from "./mock_site.ts";

test("the bot takes the challenges that its settings allow, and says why not", async () => {
  const clock = (limit: number) => ({ timeControl: { type: "clock", limit, increment: 0 } });
  const site = await mockLichess(
    "BOT",
    challenge("own", { challenger: { id: "us", name: "Us" } }),
    challenge("stranger", { challenger: { id: "eve", name: "Eve" } }),
    challenge("atomic", { variant: { key: "atomic" } }),
    challenge("rated", { rated: true }),
    challenge("fast", clock(30)),
    challenge("slow", clock(3600)),
    challenge("days", { timeControl: { type: "correspondence", daysPerTurn: 3 } }),
    challenge("first"),
    challenge("first"),
    challenge("second", { variant: { key: "chess960" } }),
    challenge("third"),
  ).start();
  const limits = ["--accept", "casual", "--min-minutes", "1", "--max-minutes", "30"];
  lichess("bot", site.url, TOKEN, "--from", "rival", ...limits);
  await site.nth("POST /api/challenge/third");
  const canceled = { ...challenge("first"), type: "challengeCanceled" };
  (await site.nth(EVENTS)).response.write(line(canceled) + line(challenge("fourth")));
  await site.nth("POST /api/challenge/fourth");
  const answers = site.all("POST").map(({ line, fields }) => [line.slice(20), fields.reason]);
  expect(answers).toEqual([
    ["stranger/decline", "generic"],
    ["atomic/decline", "variant"],
    ["rated/decline", "casual"],
    ["fast/decline", "tooFast"],
    ["slow/decline", "tooSlow"],
    ["days/decline", "timeControl"],
    ["first/accept", undefined],
    ["second/accept", undefined],
    ["third/decline", "later"],
    ["fourth/accept", undefined],
  ]);
});

test("the bot plays two games at once, chats, and finishes them before it stops", async () => {
  // Only castling mates, as the king blocks the rook's way to the f-file.
  const initialFen = "4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1";
  const site = await mockLichess("BOT", gameStart("one"), gameStart("two"))
    .on("GET /api/bot/game/stream/one", stream(gameFull(BEFORE_MATE)))
    .on(
      "GET /api/bot/game/stream/two",
      stream(gameFull("", { variant: { key: "chess960" }, initialFen })),
    )
    .start();
  const bot = lichess("bot", site.url, TOKEN, "--greeting", "Hi & gl", "--farewell", "Thanks");
  expect((await site.nth("POST /api/bot/game/one/move")).line).toMatch(/h5f7$/);
  expect((await site.nth("POST /api/bot/game/two/move")).line).toMatch(/g1h1$/);
  const greeting = await site.nth("POST /api/bot/game/two/chat");
  expect(greeting.fields).toEqual({ room: "player", text: "Hi & gl" });

  bot.interrupt();
  await bot.says("Finishing the games");
  (await site.nth(EVENTS)).response.write(line(challenge("late")));
  expect((await site.nth("POST /api/challenge/late/decline")).fields.reason).toBe("later");
  const chat = { type: "chatLine", room: "player", username: "Rival", text: "g\u001b[2Jg\nx" };
  (await site.nth("GET /api/bot/game/stream/one")).response.end(line(chat) + line(MATED));
  const aborted = state("", { status: "aborted" });
  (await site.nth("GET /api/bot/game/stream/two")).response.end(line(aborted));
  expect(await bot.exit).toBe(0);
  expect(bot.text).toContain("[one] <Rival> g [2Jg x\n[one] Game over: 1-0 (mate)\n");
  expect(site.all("POST /api/bot/game/one/chat").map(({ fields }) => fields.text)).toEqual([
    "Thanks",
  ]);
  expect(site.asked.every(({ headers }) => headers.authorization === `Bearer ${TOKEN}`)).toBe(true);
});

test("from a position, the bot castles as in Chess960", async () => {
  const initialFen = "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1";
  const game = gameFull("", { variant: { key: "fromPosition" }, initialFen });
  const site = await mockLichess("BOT", gameStart("one"))
    .on("GET /api/bot/game/stream/one", stream(game))
    .start();
  lichess("bot", site.url, TOKEN);
  expect((await site.nth("POST /api/bot/game/one/move")).line).toMatch(/g1h1$/);
});

test("the bot leaves no game hanging on an absent opponent or unknown rules", async () => {
  const gone = { type: "opponentGone", gone: true, claimWinInSeconds: 0 };
  const offers = state("e2e4 e7e5", { wdraw: true, wtakeback: true });
  const site = await mockLichess("BOT", gameStart("idle"), gameStart("gone"), gameStart("odd"))
    .on("GET /api/bot/game/stream/idle", stream(gameFull("", AS_BLACK)))
    .on("GET /api/bot/game/stream/gone", stream(gameFull("e2e4 e7e5", AS_BLACK), offers, gone))
    .on("GET /api/bot/game/stream/odd", stream(gameFull("", { variant: { key: "horde" } })))
    .start();
  const bot = lichess("bot", site.url, TOKEN, "--abort-after", "1");
  await site.nth("POST /api/bot/game/idle/abort");
  await site.nth("POST /api/bot/game/gone/claim-victory");
  await bot.says("game odd cannot be played here: the variant 'horde' is not supported");
  const posts = site.all("POST").map(({ line }) => line.slice(19));
  expect(posts.sort()).toEqual([
    "gone/claim-victory",
    "gone/draw/no",
    "gone/takeback/no",
    "idle/abort",
    "odd/abort",
  ]);
});

test("the bot challenges another that is online", async () => {
  const online = line({ id: "us", username: "Us" }) + line({ id: "hal", username: "Hal" });
  const site = await mockLichess("BOT")
    .on("GET /api/bot/online", (response) => response.end(online))
    .on("POST /api/challenge/Hal", stream({ id: "c1" }))
    .start();
  const terms = ["--clock", "1.5+2", "--rated", "--color", "black"];
  const bot = lichess("bot", site.url, TOKEN, "--challenge-bots", ...terms);
  const made = await site.nth("POST /api/challenge/Hal");
  const clock = { "clock.limit": "90", "clock.increment": "2" };
  expect(made.fields).toMatchObject({ ...clock, rated: "true", color: "black" });
  const declined = { ...challenge("c1", { declineReason: "Not now" }), type: "challengeDeclined" };
  (await site.nth(EVENTS)).response.write(line(declined));
  await bot.says("No game with Hal: declined: Not now");
});

test("a person seeks, moves, chats and answers offers", async () => {
  const site = await mockLichess()
    .on("POST /api/board/seek", stream())
    .on("GET /api/board/game/stream/g", stream(gameFull("e2e4", AS_BLACK)))
    .start();
  const person = lichess("board", site.url, TOKEN);
  person.type("seek 10+5 rated");
  const seek = await site.nth("POST /api/board/seek");
  expect(seek.fields).toMatchObject({ time: "10", increment: "5", rated: "true" });
  (await site.nth(EVENTS)).response.write(line(gameStart("g")));
  seek.response.end();
  await person.saysNext("  4  . . . P . . . .\n");
  await person.saysNext("Rival 5:00. Us 4:55. Your move.");

  for (const typed of ["hint", "Ke7", "nf6"]) person.type(typed);
  await person.says("'hint' is neither a move nor a command");
  await person.says("'Ke7' is illegal");
  await site.nth("POST /api/board/game/g/move/g8f6");
  const { response } = await site.nth("GET /api/board/game/stream/g");
  response.write(line(state("e2e4 g8f6", { wdraw: true })));
  await person.saysNext("1... Nf6");
  await person.saysNext("Rival offers a draw");
  for (const typed of ["e5", "refuse", "say no, thanks", "takeback", "resign"]) person.type(typed);
  person.endInput();
  expect(await person.exit).toBe(0);
  expect(person.text).toContain("it is not your turn");
  const posts = site.all("POST /api/board/game/g/").map(({ line }) => line.slice(23));
  expect(posts).toEqual(["move/g8f6", "draw/no", "chat", "takeback/yes", "resign"]);
});

test("the engine is locked out of a person's account", async () => {
  const site = await mockLichess(undefined, gameStart("g")).start();
  const bot = lichess("bot", site.url, TOKEN);
  expect(await bot.exit).toBe(2);
  expect(bot.text).toContain("Us is a person's account, on which no engine may play");
  expect(await lichess("board", site.url, TOKEN, "--level", "8").exit).toBe(2);
  expect(await lichess("upgrade", site.url, TOKEN, "Someone").exit).toBe(2);
  expect(site.asked.map(({ line }) => line)).toEqual(["GET /api/account", "GET /api/account"]);

  expect(await lichess("upgrade", site.url, TOKEN, "us").exit).toBe(0);
  expect(site.all("POST /api/bot/account/upgrade")).toHaveLength(1);
  site.on("GET /api/account", json({ id: "us", username: "Us", title: "BOT" }));
  expect(await lichess("board", site.url, TOKEN).exit).toBe(2);
});
