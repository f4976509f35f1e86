import {
  type ActionView,
  type Engine,
  type Game,
  orThrow,
  type Setup,
  type View,
} from "./engine.ts";

/** An action that has been played, and the seat that played it. */
export interface Trace {
  side: number;
  action: ActionView;
}

/** All that the screens show of one position, as plain data. */
export interface Snapshot {
  /** How many steps lead here. */
  steps: number;
  /** Whether the last of them was an action on the board, and no ruling. */
  moved: boolean;
  position: string;
  turn: number;
  view: View;
  legal: ActionView[];
  claim: string | undefined;
  /** The latest action of each seat, back to the last one of the side to move; newest first. */
  traces: Trace[];
}

/** What the record says of a step, beside its text. */
export interface PlayedStep {
  action: string;
  side: number;
  round: number;
  ruling: boolean;
  /** The sides that went out after it, other than by its ruling. */
  mated: number[];
}

/** A game in the engine that follows a list of actions as it grows, shrinks or changes. */
export class Replay {
  readonly #game: Game;
  readonly #played: PlayedStep[] = [];

  /** Throws if the engine refuses the set-up. */
  constructor(engine: Engine, setup: Setup) {
    this.#game = orThrow(engine.start(setup));
  }

  /** The position after `actions`. Throws if the engine refuses one. */
  after(actions: readonly string[]): Snapshot {
    this.#follow(actions);
    const game = this.#game;
    return {
      steps: actions.length,
      moved: this.#played.at(-1)?.ruling === false,
      position: game.position(),
      turn: game.turn(),
      view: game.view(),
      legal: game.legalActions(),
      claim: game.claim(),
      traces: this.#traces(),
    };
  }

  /** The steps that `actions` make. Throws if the engine refuses one. */
  record(actions: readonly string[]): PlayedStep[] {
    this.#follow(actions);
    return [...this.#played];
  }

  /** Frees the engine's memory. */
  dispose(): void {
    this.#game.delete();
  }

  #follow(actions: readonly string[]): void {
    const differs = this.#played.findIndex((step, index) => step.action !== actions[index]);
    while (differs >= 0 && this.#played.length > differs) {
      this.#game.undo();
      this.#played.pop();
    }
    for (const action of actions.slice(this.#played.length)) {
      const round = this.#game.round();
      const inPlay = this.#game.seats().filter((seat) => this.#game.inPlay(seat));
      const { side, ruling } = orThrow(this.#game.play(action));
      const mated = inPlay.filter((seat) => !this.#game.inPlay(seat) && !(ruling && seat === side));
      this.#played.push({ action, side, round, ruling, mated });
    }
  }

  #traces(): Trace[] {
    const traces: Trace[] = [];
    for (const [index, { side, ruling }] of [...this.#played.entries()].reverse()) {
      if (ruling) continue;
      const roundTrip = side === this.#game.turn() || traces.some((trace) => trace.side === side);
      if (roundTrip && traces.length > 0) break;
      traces.push({ side, action: this.#game.stepView(index) });
    }
    return traces;
  }
}
