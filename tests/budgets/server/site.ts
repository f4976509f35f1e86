import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Chess } from "chess.js";
import type { Message } from "../../server/support/player.ts";
import { root, Server } from "../../server/support/server.ts";
import { Client } from "./client.ts";
import { Stopwatch } from "./stopwatch.ts";
import { storeHistory } from "./stored.ts";

export const password = "correct horse";

/** How much a site of the usual size has. What is "own" is one person's, the veteran's. */
const USUAL = {
  accounts: 5000,
  games: 5000,
  lines: 20_000,
  reports: 1000,
  expired: 200,
  bots: 50,
  crowd: 200,
  ownGames: 300,
  ownLines: 3000,
  ownLiveGames: 10,
  ownChallenges: 10,
  ownRelations: 40,
  ownFollows: 40,
  ownAttempts: 300,
  puzzles: 10_000,
  groupGames: 90,
  chessPlies: 80,
  cubePlies: 30,
};
export type Size = typeof USUAL;

/** Random moves that put off every ending. */
function longChessGame(plies: number): string[] {
  const game = new Chess();
  let seed = 1;
  return Array.from({ length: plies }, (_, ply) => {
    const harmless = game.moves().filter((move) => !/[x+#=]/.test(move));
    const wanted = harmless.filter((move) => /^[a-h]/.test(move) === (ply % 79 === 0));
    const choice = [wanted, harmless, game.moves()].find((moves) => moves.length > 0) ?? [];
    seed = (seed * 48_271) % 2_147_483_647;
    return game.move(choice[seed % choice.length] ?? "").san;
  });
}

function recordedCubeGame(plies: number): Message {
  const games = readFileSync(join(root, "tests/vectors/cube-games-2.jsonl"), "utf8").trim();
  const { rules, rounds, actions } = games
    .split("\n")
    .map((line) => JSON.parse(line))
    .find((game) => game.sides === "123456" && game.actions.split(" ").length > 300);
  return { rules, rounds, actions: actions.split(" ").slice(0, plies) };
}

/** A running server with a past, a crowd that is online, and two long games under way. */
export class Site {
  readonly server = new Server([
    "--expiry-guest-days",
    "0",
    "--ai-review-percent",
    "1",
    "--push-service",
    "push.invalid",
  ]);
  readonly stopwatch = new Stopwatch();
  readonly size: Size;
  veteran!: Client;
  bot!: Client;
  /** Guests with a socket, an event stream and two open tables each. */
  crowd: Client[] = [];
  group = "";
  /** Each has its `table`, `seq` and `players`. */
  long: Record<"chess" | "cube", Message> = { chess: {}, cube: {} };

  constructor(scale: number) {
    const scaled = Object.entries(USUAL).map(([name, count]) => [name, count * scale]);
    this.size = Object.fromEntries(scaled);
  }

  async guest(): Promise<Client> {
    const client = new Client(this.server.url);
    await client.call("POST /api/v1/session");
    return client;
  }

  /** Seats the players in order, and plays. */
  async play(players: Client[], { actions = [], ...terms }: Message = {}): Promise<Message> {
    const [host] = players as [Client];
    const seats = players.map(({ account }, i) =>
      i === 0
        ? { side: 1, occupant: "me" }
        : { side: i + 1, occupant: "invite", account: account.id },
    );
    let { table, seq } = await host.send("table.create", { rules: "chess", seats, ...terms });
    for (const player of players.slice(1)) ({ seq } = await player.send("table.sit", { table }));
    seq++; // The start.
    for (const [ply, action] of actions.entries()) {
      const mover = players[ply % players.length] as Client;
      ({ seq } = await mover.send("table.act", { table, seq, action }));
    }
    return { table, seq, players };
  }

  async open(): Promise<void> {
    await this.server.start();
    this.veteran = await this.member("Veteran");
    this.bot = await this.member("Robot");
    await this.bot.call("POST /api/bot/account/upgrade");
    for (const client of [this.veteran, this.bot]) await client.connect();
    await this.addPast();
    await this.addCrowd();
    const { size, veteran, bot, crowd } = this;
    this.long = {
      chess: await this.play([veteran, bot], { actions: longChessGame(size.chessPlies) }),
      cube: await this.play(crowd.slice(-6), recordedCubeGame(size.cubePlies)),
    };
    for (const client of [veteran, bot, ...crowd.slice(-6)]) client.stopwatch = this.stopwatch;
  }

  async member(name: string): Promise<Client> {
    const client = await this.guest();
    await client.call("POST /api/v1/register", { body: { name, password } });
    return client;
  }

  private async addPast(): Promise<void> {
    const { veteran, bot } = this;
    const actions = longChessGame(USUAL.chessPlies);
    const { table: finished } = await this.play([veteran, bot], { actions });
    await bot.send("table.resign", { table: finished });
    await bot.call("GET /api/v1/tables/{finished}/result", { finished });
    const { table: closed } = await bot.send("table.create", { rules: "chess" });
    await bot.send("table.close", { table: closed });
    this.group = (await veteran.call("POST /api/v1/groups", { body: { name: "Club" } })).id;
    const models = { veteran: veteran.account.id, group: this.group, finished, closed };
    storeHistory(this.server, this.size, models);
  }

  private async addCrowd(): Promise<void> {
    const { size, veteran, crowd } = this;
    const arrive = async () => {
      const guest = await this.guest();
      await guest.connect();
      await guest.stream("GET /api/stream/event", 1);
      for (const rules of ["chess", "classic"]) await guest.send("table.create", { rules });
      return guest;
    };
    await this.stopwatch.time("a crowd arrives, fifty at a time (grows)", async () => {
      while (crowd.length < size.crowd) {
        crowd.push(...(await Promise.all(Array.from({ length: 50 }, arrive))));
        // It waits behind the queries that the arrivals have left.
        await veteran.call("GET /api/users/status?ids=Veteran");
      }
    });
    for (const host of crowd.slice(0, size.ownLiveGames)) await this.play([host, veteran]);
    for (const host of crowd.slice(0, size.ownChallenges)) {
      await host.call("POST /api/challenge/Veteran");
    }
  }
}
