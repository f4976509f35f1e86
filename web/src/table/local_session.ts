import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Engine, type LocalTable, orThrow } from "../engine/engine.ts";
import type { Searcher } from "../engine/searcher.ts";
import { causeOf } from "../net/api.ts";
import type { Answer, Command } from "../net/connection.ts";
import type { Refusal } from "../net/protocol.gen.ts";
import { type LocalGame, levelOf } from "./local_game.ts";
import type { Pace } from "./local_pace.ts";
import { readUpdate, readView, type TableState } from "./table.ts";

/** In hundredths of a pawn: how far an early move may fall short, so that games differ. */
const OPENING_VARIETY = 25;

export interface LocalSessionOptions {
  engine: Engine;
  game: LocalGame;
  searcher: Pick<Searcher, "search" | "cancel" | "dispose">;
  pace: Pace;
  /** Whether a hot seat's boards turn to each person as their turn comes. */
  followsTurn: Signal<boolean>;
  onChange(game: LocalGame): void;
}

/** engine-core/table/local_table.hpp gives the meaning of each. */
interface LocalState extends TableState {
  account?: string;
  canUndo?: boolean;
  canStop?: boolean;
}

/** A local game while it is open. The rules module keeps its table, and this runs its AI seats. */
export class LocalSession {
  readonly table: ReadonlySignal<LocalState>;
  readonly hotSeat: boolean;
  readonly followsTurn: Signal<boolean>;
  /** Whether the AI is told to wait. */
  readonly paused = signal(false);
  /** Why the AI cannot move, until `resume` is called. */
  readonly failure = signal<string>();
  /** The account of the person who is to move, or else of the next. */
  readonly account = computed(() => this.table.value.account);

  /** Stays with a person while the AI answers them. */
  readonly perspective = computed(() => {
    const { turn, steps } = this.table.value;
    const movers = this.followsTurn.value ? [...steps.map(({ side }) => side), turn ?? 0] : [];
    return movers.findLast((side) => this.#people.includes(side)) ?? this.#people[0];
  });

  readonly #options: LocalSessionOptions;
  readonly #local: LocalTable;
  readonly #state: Signal<LocalState>;
  readonly #people: number[];
  #cancelSearch: (() => void) | undefined;

  /** Throws if the rules refuse the game's set-up or one of its steps. */
  constructor(options: LocalSessionOptions) {
    const { setup, seats, steps, autoClaim } = options.game;
    this.#options = options;
    this.followsTurn = options.followsTurn;
    const levels = seats.map((seat) => levelOf(seat) ?? 0);
    this.#local = orThrow(options.engine.openLocalTable(setup, levels));
    const refusal = this.#local.load(steps, autoClaim);
    if (refusal) {
      this.#local.delete();
      throw refusal;
    }
    this.table = this.#state = signal(this.#read());
    const people = this.table.peek().seats.filter(({ occupant }) => occupant?.kind === "person");
    this.#people = people.map(({ side }) => side);
    this.hotSeat = people.length > 1;
    this.#search();
  }

  /** The game as it is to be stored. */
  get game(): LocalGame {
    const { steps, seats } = this.table.peek();
    return {
      ...this.#options.game,
      steps: steps.map(({ action }) => action),
      autoClaim: seats.some(({ autoClaim }) => autoClaim),
      updated: Date.now(),
    };
  }

  readonly send = async (command: Command): Promise<Answer> => {
    const refusal = this.#execute(command);
    if (refusal) {
      const { name, message } = refusal;
      return { type: "error", id: null, code: name as Refusal["code"], message };
    }
    this.#commit();
    return { type: "ack", id: "" };
  };

  /** Takes back a person's latest step, and all that the AI has done since. */
  undo(): void {
    if (!this.table.peek().canUndo) return;
    this.#local.undo();
    this.paused.value = false;
    this.#commit();
  }

  pause(): void {
    this.paused.value = true;
    this.#search();
  }

  resume(): void {
    this.paused.value = false;
    this.#search();
  }

  /** Goes on from the game as another tab has left it. Throws if the rules refuse a step. */
  adopt({ steps, autoClaim }: LocalGame): void {
    const refusal = this.#local.load(steps, autoClaim);
    batch(() => this.#publish());
    orThrow(refusal);
  }

  dispose(): void {
    this.#cancelSearch?.();
    this.#options.searcher.dispose();
    this.#local.delete();
  }

  #execute(command: Command): Error | undefined {
    if (command.type === "table.act") return this.#local.act(command.action);
    if (command.type === "table.resign") return this.#local.resign();
    if (command.type === "table.claim") return this.#local.claim();
    if (command.type === "table.offer" && command.offer === "stop") return this.#local.stop();
    if (command.type === "table.auto-claim") return void this.#local.setAutoClaim(command.enabled);
    return { name: "not-allowed", message: "that needs a table on the server" };
  }

  #read(before?: LocalState): LocalState {
    const view = readView(this.#local.view(before?.seq ?? 0), before?.steps);
    return { ...view, ...readUpdate(JSON.parse(this.#local.update()), 0) };
  }

  /** The batch keeps the screen from showing a step before it is stored. */
  #commit(): void {
    batch(() => {
      this.#publish();
      this.#options.onChange(this.game);
    });
  }

  #publish(): void {
    this.#state.value = this.#read(this.#state.peek());
    this.#search();
  }

  /** Gives up any search in progress, and starts one if the AI is to move. */
  #search(): void {
    this.#cancelSearch?.();
    this.failure.value = undefined;
    const { seats, turn } = this.table.peek();
    const mover = seats.find(({ side }) => side === turn)?.occupant;
    if (mover?.kind !== "ai" || this.paused.peek()) return;

    const { searcher, pace } = this.#options;
    let wanted = true;
    this.#cancelSearch = () => {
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
        if (!wanted || !best) return;
        orThrow(this.#local.actForAi(best.actions[0] ?? "", best.score));
        this.#commit();
      })
      .catch((error) => {
        if (wanted) this.failure.value = causeOf(error);
      });
  }
}
