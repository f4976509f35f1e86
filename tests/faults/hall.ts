import { Player, type Site } from "../server/support/player.ts";
import { eventually } from "../server/support/server.ts";
import { Bot, type Habits, seeded } from "./bot.ts";
import { faultsOf, type Outage, type StoredEvent, type Witness } from "./checker.ts";
import { SCRIPTS, SEATS } from "./scripts.ts";

export const long = process.env.SIXFOLD_FAULTS === "long";
export const seed = Number(process.env.SIXFOLD_SEED ?? 1);

/** One table in this many is a six-seat cube game, and the others are chess. */
const CUBE_EVERY = 4;

/** Keeps a number of tables in play on a site, and remembers what their clients were told. */
export class Hall {
  readonly witnesses: Witness[] = [];
  readonly outages: Outage[] = [];
  readonly random = seeded(seed);
  private games: Bot[][] = [];

  constructor(
    private readonly site: Site,
    private readonly plan: Habits & { tables: number },
  ) {}

  get moves(): number {
    return this.witnesses.reduce((sum, { acks }) => sum + acks.length, 0);
  }

  /** Replaces finished games, and waits until play is in full swing. */
  async play(): Promise<void> {
    const { tables } = this.plan;
    const over = this.games.filter((bots) => bots.some((bot) => bot.finished));
    for (const bot of over.flat()) bot.stop();
    this.games = this.games.filter((bots) => !over.includes(bots));
    while (this.games.length < tables) await this.addGame(this.site);
    const goal = this.moves + tables + this.random(2 * tables);
    await eventually(() => this.moves).toBeGreaterThan(goal);
  }

  /** Waits until each game has gone on by a move of each side, or has been played out. */
  async everyGameGoesOn(): Promise<void> {
    const bots = this.games.flat().map((bot) => ({ bot, before: bot.acknowledged }));
    const stuck = () =>
      bots.filter(({ bot, before }) => !bot.finished && bot.acknowledged <= before);
    await eventually(() => stuck().length).toBe(0);
  }

  faults(logs: Map<string, StoredEvent[]>): string[] {
    return this.witnesses.flatMap((witness) =>
      faultsOf(witness, logs.get(witness.table) ?? [], this.outages),
    );
  }

  stopPlay(): void {
    for (const bot of this.games.flat()) bot.stop();
  }

  /** Its table is made on this node. */
  async addGame(node: Site): Promise<void> {
    this.games.push(await this.startGame(node));
  }

  private async startGame(node: Site): Promise<Bot[]> {
    const isCube = this.witnesses.length % CUBE_EVERY === 0;
    const script = isCube ? SCRIPTS[this.random(SCRIPTS.length)] : undefined;
    const host = await new Player(node).connect();
    const { rules = "chess", sides, rounds } = script ?? {};
    const clock = { initial_ms: 600_000, increment_ms: 1000 };
    const table = await host.create({ rules, sides, rounds, clock });
    const players = [host];
    while (players.length < (script ? SEATS : 2)) {
      const player = await new Player(this.site).connect();
      await player.watch(table);
      await player.do("table.sit", { table, side: players.push(player) });
    }
    const witness = { table, script, events: [], acks: [] };
    this.witnesses.push(witness);
    return players.map(({ cookie, socket }, index) => {
      socket.terminate();
      return new Bot(this.site.url, cookie, index + 1, witness, this.random, this.plan);
    });
  }
}
