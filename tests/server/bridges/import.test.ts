import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Bridge, scratchFolder } from "./bridge.ts";
import { line } from "./mock_lichess.ts";
import { json, MockSite, silence } from "./mock_site.ts";
import { dribble } from "./wire.ts";

const GAMES = "GET /api/games/user/Ann";
const PLAYER = "GET /pub/player/ann";
const START = Date.UTC(2024, 0, 1);

function pgn(round: number | string, moves = "1. e4 { [%clk 0:02:59.9] } 1... e5") {
  return `[Round "${round}"]\n[White "Ann"]\n[Black "B\u001bob"]\n\n${moves} 1-0\n`;
}

const roundsOf = (text: string) => [...text.matchAll(/\[Round "(.*)"\]/g)].map((found) => found[1]);

function lichessSite(): MockSite {
  const perfs = { blitz: { games: 250, rating: 1820 }, rapid: { games: 0, rating: 1500 } };
  const user = { username: "Ann", title: "WFM", createdAt: START, perfs };
  return new MockSite().on("GET /api/user/Ann", json(user));
}

function lichessGame(number: number, fields: object = {}) {
  // Three games share each millisecond.
  const createdAt = START + Math.floor(number / 3);
  return { id: `g${number}`, variant: "standard", createdAt, pgn: pgn(number), ...fields };
}

function fetchGames(from: string, site: MockSite, cwd: string, ...args: string[]): Bridge {
  const env = { SIXFOLD_LICHESS_TOKEN: "unused" };
  return new Bridge(["import", from, "Ann", "--url", site.url, ...args], { cwd, env });
}

test("Lichess games come page by page, one request at a time, each game once", async () => {
  const games = Array.from({ length: 250 }, (_, index) => lichessGame(249 - index));
  let open = 0;
  let mostOpen = 0;
  const site = await lichessSite().start();
  site.on(GAMES, (response, { fields }) => {
    mostOpen = Math.max(mostOpen, ++open);
    const page = games.filter(({ createdAt }) => createdAt < Number(fields.until ?? Infinity));
    response.write(page.slice(0, Number(fields.max)).map(line).join(""), () => {
      --open;
      response.end();
    });
  });
  const folder = scratchFolder();
  writeFileSync(join(folder, "Ann-Lichess.pgn"), "my notes");
  const bridge = fetchGames("lichess", site, folder, "--games", "240");
  expect(await bridge.exit).toBe(0);
  expect(bridge.text).toContain("WFM Ann on Lichess since 2024-01-01\n  blitz 1820, 250 games\n");
  expect(bridge.text).toContain("Wrote 240 games to Ann-Lichess-2.pgn");

  const text = readFileSync(join(folder, "Ann-Lichess-2.pgn"), "utf8");
  expect(roundsOf(text)).toEqual(games.slice(0, 240).map(({ id }) => id.slice(1)));
  expect(text).toMatch(/^%sixfold-profile {"version":1,"site":"Lichess","name":"Ann",/);
  expect(text).toContain('[Black "B ob"]');
  expect(text).toContain("[%clk 0:02:59.9");
  expect(readFileSync(join(folder, "Ann-Lichess.pgn"), "utf8")).toBe("my notes");
  expect([site.all(GAMES).length, mostOpen]).toEqual([3, 1]);
  expect(site.asked.some(({ headers }) => headers.authorization)).toBe(false);
});

test("a page is fetched again after silence or a drop, and bad games are counted", async () => {
  const good = line(lichessGame(9));
  const bad = [
    "<html>\n",
    line(lichessGame(8, { variant: "atomic" })),
    line(lichessGame(7, { pgn: pgn(7, "1. e5") })),
    line(lichessGame(6, { pgn: pgn(6, `1. e4 {${"x".repeat(2 ** 20)}}`) })),
  ];
  const site = await lichessSite().start();
  site.on(
    GAMES,
    silence,
    (response) => response.write(good + good.slice(0, 30), () => response.destroy()),
    (response) =>
      dribble(response, good).then(() => response.end(bad.join("") + line(lichessGame(1)))),
  );
  const bridge = fetchGames("lichess", site, scratchFolder(), "-o", "-", "--timeout", "2");
  expect(await bridge.exit).toBe(0);
  expect(roundsOf(bridge.output)).toEqual(["9", "1"]);
  expect(bridge.output).toMatch(/^%sixfold-profile/);
  expect(bridge.text).toMatch(/silence for 2 s.*the connection failed/s);
  expect(bridge.text).toMatch(/1 game of other variants.*2 games whose PGN.*1 game whose line/s);
});

function chessComSite(): MockSite {
  const game = (day: string, rules = "chess") => ({
    pgn: pgn(day),
    end_time: Date.parse(`2024-${day}T23:59:59Z`) / 1000,
    rules,
  });
  const months = ["2023/11", "2024/01", "2024/02", "2024/03"];
  // The links name another port, which must not be followed.
  const archives = months.map((month) => `http://127.0.0.1:1/pub/player/ann/games/${month}`);
  const blitz = { last: { rating: 1700 }, record: { win: 3, loss: 2, draw: 1 } };
  return new MockSite()
    .on(PLAYER, json({ username: "ann", name: "Ann Ång", joined: START / 1000 }))
    .on(`${PLAYER}/stats`, json({ chess_blitz: blitz, fide: 0, tactics: {} }))
    .on(`${PLAYER}/games/archives`, json({ archives }))
    .on(`${PLAYER}/games/2024/01`, json({ games: [game("01-09"), game("01-10")] }))
    .on(
      `${PLAYER}/games/2024/02`,
      json({ games: [game("02-01"), game("02-02", "bughouse"), game("02-20"), game("02-21")] }),
    )
    .on(`${PLAYER}/games/2024/03`, json({ games: [game("03-01")] }));
}

test("Chess.com games come month by month, the newest first, within the dates", async () => {
  const site = await chessComSite().start();
  const dates = ["--since", "2024-01-10", "--until", "2024-02-20"];
  const folder = scratchFolder();
  const bridge = fetchGames("chess.com", site, folder, ...dates, "--contact", "ann@example.org");
  expect(await bridge.exit).toBe(0);
  expect(bridge.text).toContain(
    "ann (Ann Ång) on Chess.com since 2024-01-01\n  blitz 1700, 6 games",
  );
  const text = readFileSync(join(folder, "Ann-Chess.com.pgn"), "utf8");
  expect(roundsOf(text)).toEqual(["02-20", "02-01", "01-10"]);
  expect(site.all(`${PLAYER}/games/2`).map(({ line }) => line.slice(-2))).toEqual(["02", "01"]);
  expect(site.asked[0]?.headers["user-agent"]).toMatch(/^sixfold-bridge\/.*ann@example.org/);
});

test("a failure or a stop in the wait after a 429 keeps the games so far", async () => {
  const site = await chessComSite().start();
  site.on(`${PLAYER}/games/2024/02`, (response) => response.end("<html>"));
  const failed = fetchGames("chess.com", site, scratchFolder(), "-o", "-");
  expect(await failed.exit).toBe(1);
  expect(failed.text).toContain("2024/02: the answer is not a JSON object\n");

  site.on(`${PLAYER}/games/2024/02`, json({}, 429));
  const stopped = fetchGames("chess.com", site, scratchFolder(), "-o", "-");
  await stopped.says("sending none for 60 s");
  stopped.interrupt();
  expect(await stopped.exit).toBe(1);
  expect([roundsOf(failed.output), roundsOf(stopped.output)]).toEqual([["03-01"], ["03-01"]]);
});

test("an import that fails halfway leaves the file that it was to replace", async () => {
  const site = await chessComSite().start();
  site.on(`${PLAYER}/games/2024/02`, json({}, 400));
  const folder = scratchFolder();
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  writeFileSync(join(folder, "games.pgn"), "all my games");
  expect(await fetchGames("chess.com", site, folder, "-o", "games.pgn").exit).toBe(1);
  expect(read("games.pgn")).toBe("all my games");
  expect(roundsOf(read("games-partial.pgn"))).toEqual(["03-01"]);
});

test.each([
  [[], "Lichess has no player Ann"],
  [["--since", "01/02/2024"], "is not a date such as 2024-03-31"],
  [["--until", "2023-02-29"], "is not a date"],
  [["--games", "0"], "is not a number from 1 to"],
  [["-o", "missing/games.pgn"], "cannot write missing/games.pgn"],
  [["-o", "."], "it is not a regular file"],
])("an import with %j is refused, and writes nothing", async (args, message) => {
  const folder = scratchFolder();
  const bridge = fetchGames("lichess", await new MockSite().start(), folder, ...args);
  expect(await bridge.exit).toBe(2);
  expect(bridge.text).toContain(message);
  expect(readdirSync(folder)).toEqual([]);
});
