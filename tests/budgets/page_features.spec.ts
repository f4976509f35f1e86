import { type LocalSeat, newLocalGame } from "../../web/src/table/local_game.ts";
import { test } from "../browser/fixtures.ts";
import { Player } from "../server/support/player.ts";
import type { Server } from "../server/support/server.ts";
import { annotatedPgn, CHESS, ENDLESS_CUBE, pgnCollection, randomGame } from "./random_games.ts";
import { SCALES, Scaling } from "./scaling.ts";
import { ThrottledPage } from "./throttled_page.ts";

const MOVES = "[aria-label=Moves] button";
const ROUNDS = 6;

type Scenario = (user: ThrottledPage, size: number, server: Server) => Promise<void>;

/** Times a scenario at its usual size and at ten times that, each in a new browser. */
function measure(name: string, usual: number, scenario: Scenario, webgl = false): void {
  test(`${name}: ${usual} and ten times as many`, async ({ visit, server }) => {
    const scaling = new Scaling();
    for (const scale of SCALES) {
      const visitor = await visit("about:blank", { webgl });
      await scenario(await ThrottledPage.of(visitor, scaling), usual * scale, server);
      await visitor.page.context().close();
    }
    scaling.judge();
  });
}

async function start(user: ThrottledPage, stored: Record<string, unknown> = {}): Promise<void> {
  await user.page.addInitScript((all) => {
    for (const [key, value] of Object.entries(all)) {
      localStorage.setItem(`sixfold.${key}`, JSON.stringify(value));
    }
  }, stored);
  await user.page.goto("/settings");
  await user.until("h1");
}

async function chessTable(white: Player, black: Player, actions: string[]) {
  const table = await white.create({ rules: "chess" });
  await black.join(table);
  let seq = black.log(table).length;
  for (const [ply, action] of actions.entries()) {
    ({ seq } = await (ply % 2 ? black : white).do("table.act", { table, seq, action }));
  }
  return { table, seq };
}

async function twoPlayers(server: Server): Promise<[Player, Player]> {
  return [await new Player(server).connect(), await new Player(server).connect()];
}

async function timeSteps(user: ThrottledPage, what: string): Promise<void> {
  const { keyboard } = user.page;
  await user.page.evaluate(() => (document.activeElement as HTMLElement).blur());
  await user.time(`${what}: a step back`, "same", () => keyboard.press("ArrowLeft"), ROUNDS);
  const jump = (round: number) => keyboard.press(round % 2 ? "End" : "Home");
  await user.time(`${what}: to the start or the end`, "grows", jump, 2);
}

measure("tables on the site", 20, async (user, tables, server) => {
  const { actions } = await randomGame(CHESS, 2);
  const [regular, rival] = await twoPlayers(server);
  const players = [regular, rival];
  for (let made = 0; made < tables; made += 2) {
    const [white, black] = await twoPlayers(server);
    players.push(white, black);
    await chessTable(white, black, actions);
    const { table } = await chessTable(regular, rival, actions);
    await rival.do("table.resign", { table });
    for (const player of [regular, rival]) await player.do("table.unwatch", { table });
  }
  await user.time("The first screen", "same", async () => {
    await user.page.goto("/");
    await user.until("h1");
  });
  const screens = [
    ["The lobby", "grows", "/lobby", ".table-row"],
    ["Watching nine games", "same", "/watch", ".live-seats"],
    ["A profile with its history", "same", `/p/${regular.account.id}`, ".outcome"],
    ["The form for a new table", "same", "/new", "main form"],
    ["The set-up editor", "same", "/editor", ".cell"],
  ] as const;
  for (const [feature, job, address, selector] of screens) {
    await user.time(feature, job, () => user.open(address, selector));
  }
  for (const { socket } of players) socket.close();
});

measure("plies at a served chess table", 80, async (user, plies, server) => {
  const { actions } = await randomGame(CHESS, plies + ROUNDS);
  const [white, black] = await twoPlayers(server);
  let { table, seq } = await chessTable(white, black, actions.slice(0, plies));
  await start(user);
  await user.time("Chess: opening a table", "grows", () => user.open(`/t/${table}`, MOVES, plies));
  const move = async (round: number) => {
    const action = actions[plies + round];
    ({ seq } = await (round % 2 ? black : white).do("table.act", { table, seq, action }));
    await user.until(`[data-step="${plies + round + 1}"]`);
  };
  await user.time("Chess: a move arrives", "same", move, ROUNDS);
  await timeSteps(user, "Chess");
  for (const { socket } of [white, black]) socket.close();
});

measure("lines of chat", 20, async (user, lines, server) => {
  const [white, black] = await twoPlayers(server);
  const { table } = await chessTable(white, black, []);
  const talker = await new Player(server).connect();
  const chat = `table:${table}`;
  await talker.do("chat.join", { chat });
  await start(user);
  await user.open(`/t/${table}`, ".chat");
  const say = (line: number) => talker.do("chat.say", { chat, text: `Remark number ${line}` });
  for (let line = ROUNDS; line < lines; line++) await say(line);
  const hear = async (line: number) => {
    await say(line);
    await user.until(".chat-line", lines - ROUNDS + line + 1);
  };
  await user.until(".chat-line", lines - ROUNDS);
  await user.time("Chat: a line arrives", "same", hear, ROUNDS);
  for (const { socket } of [white, black, talker]) socket.close();
});

function localGame(what: string, rules: typeof CHESS): Scenario {
  return async (user, steps) => {
    const { setup, actions } = await randomGame(rules, steps + ROUNDS);
    const seats = [...setup.sides].map((): LocalSeat => "me");
    const game = newLocalGame(setup, seats, actions.slice(0, steps));
    await start(user, { [`local-game.${game.id}`]: game });
    const open = () => user.open(`/local?game=${game.id}`, MOVES, steps);
    await user.time(`${what}: opening a game`, "grows", open);
    await user.page.keyboard.press("/");
    const move = async (round: number) => {
      await user.submit(actions[steps + round] ?? "");
      await user.until(`[data-step="${steps + round + 1}"]`);
    };
    await user.time(`${what}: making a move`, "same", move, ROUNDS);
    await timeSteps(user, what);
  };
}

measure("plies of local chess", 80, localGame("Local chess", CHESS));
measure("actions of cube chess", 120, localGame("Cube", ENDLESS_CUBE));
measure("actions of cube chess in 3D", 120, localGame("Cube in 3D", ENDLESS_CUBE), true);

measure("saved local games", 30, async (user, count) => {
  const { setup, actions } = await randomGame(CHESS, 80);
  const games = Array.from({ length: count }, () => newLocalGame(setup, ["me", "me"], actions));
  await start(user, Object.fromEntries(games.map((game) => [`local-game.${game.id}`, game])));
  await user.time("Local games: the list", "grows", () => user.open("/local", ".rows li"));
});

async function openAnalysis(user: ThrottledPage): Promise<void> {
  await start(user, { "setting.1.analysis.engine": false });
  await user.open("/analysis", ".tree");
}

measure("plies of an annotated game", 80, async (user, plies) => {
  const pgn = await annotatedPgn(plies);
  const { keyboard } = user.page;
  await openAnalysis(user);
  await user.time("Analysis: opening a game", "grows", async () => {
    await user.drop("game.pgn", pgn);
    await user.until(MOVES, plies);
  });
  await keyboard.press("End");
  await timeSteps(user, "Analysis");
  await user.page.locator("[aria-label=Comment]").click();
  await user.time("Analysis: a letter of a comment", "same", () => keyboard.press("a"), ROUNDS);
});

measure("games of a study", 300, async (user, games) => {
  const pgn = await pgnCollection(games);
  const { keyboard } = user.page;
  await openAnalysis(user);
  await user.timeFreeze("Study: the longest freeze of an import", "same", () =>
    user.time("Study: importing a PGN", "grows", async () => {
      await user.drop("games.pgn", pgn);
      await user.until(".game-list li");
    }),
  );
  await user.page.locator("[aria-label='Search the games']").focus();
  const letter = (round: number) => keyboard.type("player"[round] ?? "");
  await user.time("Study: a letter of a search", "grows", letter, ROUNDS);
  await keyboard.press("Escape");
  await user.page.locator("[aria-label='Next game']").focus();
  await user.time("Study: the next game", "same", () => keyboard.press("Enter"), ROUNDS);
  await keyboard.press("End");
  await user.page.locator("[aria-label=Comment]").click();
  await user.time("Study: a letter of a comment", "same", () => keyboard.press("a"), ROUNDS);
  await keyboard.press("Escape");
  await user.button("Share").click();
  await user.button("Download the study").focus();
  await user.time("Study: exporting it", "grows", () =>
    Promise.all([user.page.waitForEvent("download"), keyboard.press("Enter")]),
  );
});

function studio(size: number): Scenario {
  return async (user, turns) => {
    const what = `Studio, ${size}x${size}`;
    const { keyboard } = user.page;
    const moves = Array.from(
      { length: turns },
      (_, turn) => "RUFLDB"[((turn * turn + turn) % 7) % 6],
    );
    await start(user);
    const open = () => user.open(`/studio#size=${size}&moves=${moves.join("+")}`, MOVES);
    await user.time(`${what}: opening a link`, "grows", open);
    await user.time(`${what}: a turn`, "same", () => keyboard.press("r"), ROUNDS);
    await timeSteps(user, what);
  };
}

measure("turns of a 3x3", 100, studio(3), true);
measure("turns of a 32x32", 4000, studio(32), true);
