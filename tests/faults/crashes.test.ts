// Short by default. SIXFOLD_FAULTS=long gives 100 tables, 100 kills and 20 database crashes, and
// SIXFOLD_SEED other choices of moves and moments.
import { expect, test } from "vitest";
import { Player } from "../server/support/player.ts";
import { eventually, Server } from "../server/support/server.ts";
import { Bot, type Random, seeded } from "./bot.ts";
import { faultsOf, type Outage, type StoredEvent, type Witness } from "./checker.ts";

const long = process.env.SIXFOLD_FAULTS === "long";
const plan = long
  ? { tables: 100, kills: 100, databaseCrashes: 20, thinkMs: 500, timeout: 1_800_000 }
  : { tables: 10, kills: 5, databaseCrashes: 2, thinkMs: 30, timeout: 300_000 };
const seed = Number(process.env.SIXFOLD_SEED ?? 1);

/** Keeps a number of tables in play on one server, and remembers what their clients were told. */
class Hall {
  readonly witnesses: Witness[] = [];
  readonly outages: Outage[] = [];
  private games: Bot[][] = [];

  constructor(
    readonly server: Server,
    readonly random: Random,
  ) {}

  get moves(): number {
    return this.witnesses.reduce((sum, { acks }) => sum + acks.length, 0);
  }

  /** Replaces finished games, and waits until play is in full swing. */
  async play(): Promise<void> {
    const over = this.games.filter((bots) => bots.some((bot) => bot.finished));
    for (const bot of over.flat()) bot.stop();
    this.games = this.games.filter((bots) => !over.includes(bots));
    while (this.games.length < plan.tables) this.games.push(await this.startGame());
    const goal = this.moves + plan.tables + this.random(2 * plan.tables);
    await eventually(() => this.moves).toBeGreaterThan(goal);
  }

  faults(): string[] {
    const logs = new Map<string, StoredEvent[]>(this.witnesses.map(({ table }) => [table, []]));
    const rows = this.server.sql("select row_to_json(events) from events order by table_id, seq");
    for (const row of rows.split("\n").map((line) => JSON.parse(line))) {
      logs.get(row.table_id)?.push(row);
    }
    return this.witnesses.flatMap((witness) =>
      faultsOf(witness, logs.get(witness.table) ?? [], this.outages),
    );
  }

  stopPlay(): void {
    for (const bot of this.games.flat()) bot.stop();
  }

  private async startGame(): Promise<Bot[]> {
    const players = [new Player(this.server), new Player(this.server)] as const;
    for (const player of players) await player.connect();
    const clock = { initial_ms: 600_000, increment_ms: 1000 };
    const witness = {
      table: await players[0].create({ rules: "chess", clock }),
      events: [],
      acks: [],
    };
    await players[1].join(witness.table);
    this.witnesses.push(witness);
    return players.map(({ cookie, socket }, index) => {
      socket.terminate();
      return new Bot(this.server.url, cookie, index + 1, witness, this.random, plan.thinkMs);
    });
  }
}

async function inHall(body: (hall: Hall) => Promise<void>): Promise<void> {
  const hall = new Hall(await new Server().start(), seeded(seed));
  try {
    await body(hall);
  } finally {
    hall.stopPlay();
    await hall.server.remove();
  }
}

test(
  "no event that anyone saw is lost, doubled or illegal after crashes",
  { timeout: plan.timeout },
  () =>
    inHall(async (hall) => {
      let { kills, databaseCrashes } = plan;
      while (kills + databaseCrashes > 0) {
        await hall.play();
        if (hall.random(kills + databaseCrashes) < kills) {
          kills--;
          await hall.server.stop("SIGKILL");
          const from = Date.now();
          await hall.server.start();
          hall.outages.push({ from, to: Date.now() });
        } else {
          databaseCrashes--;
          await hall.server.crashDatabase();
        }
      }
      await hall.play();
      hall.stopPlay();
      expect(hall.faults()).toEqual([]);
      console.log(
        `${hall.moves} acknowledged moves at ${hall.witnesses.length} tables, seed ${seed}`,
      );
    }),
);

test("the checker fails a server whose commits are not yet durable when it tells", () =>
  inHall(async (hall) => {
    await hall.play();
    // From here on PostgreSQL reports each commit at once, and writes it down much later.
    hall.server.sql(`
      create function hurry() returns trigger language plpgsql
        as 'begin set local synchronous_commit = off; return null; end';
      create trigger hurry after insert on events execute function hurry()`);
    hall.server.sql("alter system set wal_writer_delay = '10s'");
    hall.server.sql("select pg_reload_conf()");

    // A flush can happen to fall just before the crash, so it may take more than one.
    let faults: string[] = [];
    for (let crash = 0; crash < 5 && faults.length === 0; crash++) {
      await hall.play();
      await hall.server.crashDatabase();
      faults = hall.faults();
    }
    expect(faults.join("\n")).toContain("was acknowledged and is lost");
  }));
