import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Engine, type Game, orThrow } from "../engine/engine.ts";
import type { Searcher } from "../engine/searcher.ts";
import { causeOf } from "../net/api.ts";
import type { Answer, Command } from "../net/connection.ts";
import type { Account, Created, Occupant, Outcome, Stepped } from "../net/protocol.gen.ts";
import { type LocalGame, levelOf } from "./local_game.ts";
import type { Pace } from "./local_pace.ts";
import { sidesOf, type TableState } from "./table_state.ts";

/** In hundredths of a pawn: how far an early move may fall short, so that games differ. */
const OPENING_VARIETY = 25;

export interface LocalTableOptions {
  engine: Engine;
  game: LocalGame;
  searcher: Pick<Searcher, "search" | "cancel" | "dispose">;
  pace: Pace;
  /** Whether a hot seat's boards turn to each person as their turn comes. */
  followsTurn: Signal<boolean>;
  onChange(game: LocalGame): void;
}

function personAt(side: number): Account {
  return { id: `side-${side}`, name: "At this screen", guest: true };
}

/**
 * A table that the browser keeps in the server's place. It takes the commands that make sense with
 * no server, and plays the AI's seats. Everyone is at one screen, so an offer is agreed at once.
 */
export class LocalTable {
  readonly table: ReadonlySignal<TableState>;
  readonly hotSeat: boolean;
  readonly followsTurn: Signal<boolean>;
  /** Whether the AI is told to wait. */
  readonly paused = signal(false);
  /** Why the AI cannot move, until `resume` is called. */
  readonly failure = signal<string>();

  /** The account of the person who is to move, or else of the next. */
  readonly account = computed(() => {
    const { turn, steps } = this.table.value;
    const people = this.#people;
    const inPlay = people.filter((side) => this.#game.inPlay(side));
    const from = turn ?? steps.at(-1)?.side ?? 0;
    const side = inPlay.find((next) => next >= from) ?? inPlay[0] ?? people[0];
    return side === undefined ? undefined : personAt(side).id;
  });

  /** Stays with a person while the AI answers them. */
  readonly perspective = computed(() => {
    const { turn, steps } = this.table.value;
    const movers = this.followsTurn.value ? [...steps.map(({ side }) => side), turn ?? 0] : [];
    return movers.findLast((side) => this.#people.includes(side)) ?? this.#people[0];
  });

  readonly #options: LocalTableOptions;
  readonly #game: Game;
  readonly #created: Created;
  readonly #occupants: Map<number, Occupant>;
  readonly #people: number[];
  readonly #table: Signal<TableState>;
  #steps: Stepped[] = [];
  #autoClaim = false;
  #seq = 1;
  #stopThinking: (() => void) | undefined;

  /** Throws if the rules refuse the game's set-up or one of its steps. */
  constructor(options: LocalTableOptions) {
    const { engine, game } = options;
    this.#options = options;
    this.followsTurn = options.followsTurn;
    this.#occupants = new Map(
      sidesOf(game.setup.sides).map((side, index): [number, Occupant] => {
        const level = levelOf(game.seats[index]);
        return [side, level ? { kind: "ai", level } : { kind: "person", account: personAt(side) }];
      }),
    );
    this.#people = sidesOf(game.setup.sides).filter((_, index) => game.seats[index] === "me");
    this.hotSeat = this.#people.length > 1;
    const terms = { clock: null, listed: false, rated: false, ready_check: false };
    this.#created = { type: "created", seq: 1, at: 0, host: personAt(0), ...game.setup, ...terms };
    this.#game = orThrow(engine.start(game.setup));
    try {
      this.#load(game);
    } catch (error) {
      this.#game.delete();
      throw error;
    }
    this.table = this.#table = signal(this.#state());
    this.#think();
  }

  /** The game as it is to be stored. */
  get game(): LocalGame {
    const steps = this.#steps.map(({ action }) => action);
    return { ...this.#options.game, steps, autoClaim: this.#autoClaim, updated: Date.now() };
  }

  /** Whether a person has done anything that can be undone. */
  readonly canUndo = computed(() => this.table.value.steps.some((step) => this.#byPerson(step)));

  /** The AI does not stop while it has a person to play against. */
  readonly canStop = computed(() => {
    const inPlay = this.table.value.seats.filter(({ side }) => this.#game.inPlay(side));
    return new Set(inPlay.map(({ occupant }) => occupant?.kind)).size < 2;
  });

  readonly send = async (command: Command): Promise<Answer> => {
    try {
      this.#carryOut(command);
    } catch (error) {
      return { type: "error", id: null, code: "illegal-action", message: causeOf(error) };
    }
    this.#commit();
    return { type: "ack", id: "" };
  };

  /** Takes back a person's latest step, and all that the AI has done since. */
  undo(): void {
    const index = this.#steps.findLastIndex((step) => this.#byPerson(step));
    if (index < 0) return;
    this.#rewind(index);
    this.paused.value = false;
    this.#commit();
  }

  pause(): void {
    this.paused.value = true;
    this.#think();
  }

  resume(): void {
    this.paused.value = false;
    this.#think();
  }

  /** Goes on from the game as another tab has left it. Throws if the rules refuse a step. */
  adopt(game: LocalGame): void {
    try {
      this.#load(game);
    } finally {
      this.#publish();
    }
  }

  dispose(): void {
    this.#stopThinking?.();
    this.#options.searcher.dispose();
    this.#game.delete();
  }

  /** A claim is no one's, so it is undone together with the move that led to it. */
  #byPerson({ side, action }: Stepped): boolean {
    return action === "stop" ? this.#people.length > 0 : this.#people.includes(side);
  }

  #carryOut(command: Command): void {
    const own = this.#people.find((side) => personAt(side).id === this.account.peek());
    if (command.type === "table.act") {
      if (own !== this.#game.turn()) throw new Error("it is not your turn");
      this.#play(command.action);
    } else if (command.type === "table.resign") this.#play(`resign:${own}`);
    else if (command.type === "table.claim") this.#play("claim");
    else if (command.type === "table.offer" && command.offer === "stop") {
      if (!this.canStop.peek()) throw new Error("the AI plays on");
      this.#play("stop");
    } else if (command.type === "table.auto-claim") this.#autoClaim = command.enabled;
    else throw new Error("that needs a table on the server");
  }

  #play(text: string): void {
    const { side, action, notation } = orThrow(this.#game.play(text));
    const event = { type: "stepped", seq: ++this.#seq, at: Date.now(), clock_ms: null } as const;
    this.#steps = [...this.#steps, { ...event, side, action, notation }];
  }

  #rewind(length: number): void {
    for (let left = this.#steps.length; left > length; left--) this.#game.undo();
    this.#steps = this.#steps.slice(0, length);
    this.#seq++;
  }

  #load({ steps, autoClaim }: LocalGame): void {
    const differs = this.#steps.findIndex(({ action }, index) => action !== steps[index]);
    if (differs >= 0) this.#rewind(differs);
    for (const step of steps.slice(this.#steps.length)) this.#play(step);
    this.#autoClaim = autoClaim;
  }

  #commit(): void {
    if (this.#autoClaim && this.#game.claim()) this.#play("claim");
    this.#options.onChange(this.game);
    this.#publish();
  }

  #publish(): void {
    batch(() => {
      this.#table.value = this.#state();
      this.#think();
    });
  }

  #state(): TableState {
    const outcome = this.#game.outcome() as Outcome | undefined;
    const autoClaim = this.#autoClaim;
    return {
      created: this.#created,
      seq: this.#seq,
      status: outcome ? "finished" : "playing",
      started: true,
      seats: [...this.#occupants].map(([side, occupant]) => ({
        side,
        occupant,
        ready: true,
        autoClaim,
      })),
      steps: this.#steps,
      turn: outcome ? null : this.#game.turn(),
      clocksMs: null,
      receivedAt: 0,
      clockStartsInMs: 0,
      abortable: false,
      offers: [],
      absent: [],
      outcome,
    };
  }

  /** Gives up any thought in progress, and starts one if the AI is to move. */
  #think(): void {
    this.#stopThinking?.();
    this.failure.value = undefined;
    const mover = this.#occupants.get(this.#table.peek().turn ?? 0);
    if (mover?.kind !== "ai" || this.paused.peek()) return;

    const { searcher, pace } = this.#options;
    let wanted = true;
    this.#stopThinking = () => {
      if (wanted) searcher.cancel();
      wanted = false;
    };
    const { setup, steps: actions } = this.game;
    const seed = Math.floor(Math.random() * 2 ** 31);
    const limits = { level: mover.level, timeMs: pace.thinkMs, seed };
    const search = searcher.search({
      setup,
      actions,
      limits,
      options: { variety: OPENING_VARIETY },
    });
    Promise.all([search, new Promise((resolve) => setTimeout(resolve, pace.showMs))])
      .then(([analysis]) => {
        const best = analysis?.lines[0];
        if (wanted && best) this.#playForAi(best.actions[0] ?? "", best.score);
      })
      .catch((error) => {
        if (wanted) this.failure.value = causeOf(error);
      });
  }

  /** As on the server, the AI claims a draw, before or after its move, unless it leads a person. */
  #playForAi(action: string, score: number): void {
    const takesDraw = score <= 0 || this.#people.length === 0;
    if (!(takesDraw && this.#game.claim())) this.#play(action);
    if (takesDraw && this.#game.claim()) this.#play("claim");
    this.#commit();
  }
}
