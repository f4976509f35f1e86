import { Diagram } from "./diagram.ts";
import {
  type ActionView,
  borrow,
  type Engine,
  type Game,
  type Outcome,
  orThrow,
  type PieceView,
  type ScoringMove,
  type Setup,
  type Step,
  type StepMarks,
  type View,
} from "./engine.ts";

/** An action that has been played, and the seat that played it. */
export interface Trace {
  side: number;
  action: ActionView;
  notation: string;
  /** The piece that it captured, where that stood. */
  taken?: PieceView;
  marks: StepMarks;
}

/** All that the screens show of one position. It holds none of the engine's memory. */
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
  outcome: Outcome | undefined;
  /** The latest action of each seat, back to the last one of the side to move; newest first. */
  traces: Trace[];
  /** The latest action of each other seat since this one last acted; newest first. */
  since(seat: number): Trace[];
  /** Answers questions about the position. */
  diagram: Diagram;
}

/** What the record says of a step, beside its text. */
export interface PlayedStep {
  action: string;
  notation: string;
  side: number;
  round: number;
  ruling: boolean;
  /** The sides that went out after it, other than by its ruling. */
  mated: number[];
  /** Of each seat in turn, after it. */
  points: number[];
  /** What an action of cube chess scored, and whom it checked. */
  marks: StepMarks;
}

/** A game in the engine that follows a list of actions as it grows, shrinks or changes. */
export class Replay {
  /** Of each seat in turn, before the first step. */
  readonly startPoints: number[];
  readonly #engine: Engine;
  readonly #setup: Setup;
  readonly #game: Game;
  /** The steps played, then those undone, which may come again. A ruling leaves no trace. */
  readonly #known: { step: PlayedStep; trace?: Trace }[] = [];
  #played = 0;

  /** Throws if the engine refuses the set-up. */
  constructor(engine: Engine, setup: Setup) {
    this.#engine = engine;
    this.#game = orThrow(engine.start(setup));
    this.#setup = this.#game.setup();
    this.startPoints = this.#game.points();
  }

  /** The position after `actions`. Throws if the engine refuses one. */
  after(actions: readonly string[]): Snapshot {
    this.#follow(actions);
    const game = this.#game;
    const position = game.position();
    const turn = game.turn();
    const latest = this.#latestTraces();
    const since = (seat: number) => {
      const own = latest.findIndex(({ side }) => side === seat);
      return own < 0 ? latest : latest.slice(0, own);
    };
    return {
      steps: actions.length,
      moved: this.#known[this.#played - 1]?.step.ruling === false,
      position,
      turn,
      view: game.view(),
      legal: game.legalActions(),
      claim: game.claim(),
      outcome: game.outcome(),
      // A side that plays alone has no rival's action to see, and sees its own.
      traces: latest[0]?.side === turn ? latest : since(turn),
      since,
      diagram: new Diagram(this.#engine, this.#setup, position),
    };
  }

  /** The steps that `actions` make. Throws if the engine refuses one. */
  record(actions: readonly string[]): PlayedStep[] {
    this.#follow(actions);
    return this.#known.slice(0, this.#played).map(({ step }) => step);
  }

  /** The seat's captures and scoring moves, best first, as if it were to move after `actions`. */
  scoringMoves(actions: readonly string[], seat: number): ScoringMove[] {
    this.#follow(actions);
    return this.#engine.scoringMoves(this.#game, seat);
  }

  /** What a seat of a cube game could play, if it were to move after `actions`. */
  legalFor(actions: readonly string[], seat: number): ActionView[] {
    const legal = this.#asIfToMove(actions, seat, (game) => game.legalActions());
    return legal instanceof Error ? [] : legal;
  }

  /** The step that a typed move would make in the same case, or why there is none. */
  readFor(actions: readonly string[], seat: number, text: string): Step | Error {
    return this.#asIfToMove(actions, seat, (game) => game.check(text));
  }

  /** Frees the engine's memory. */
  dispose(): void {
    this.#game.delete();
  }

  #asIfToMove<Value>(actions: readonly string[], seat: number, ask: (game: Game) => Value) {
    this.#follow(actions);
    return borrow(this.#engine.asIfToMove(this.#game, seat), ask);
  }

  #follow(actions: readonly string[]): void {
    const differs = this.#known.findIndex(({ step }, index) => step.action !== actions[index]);
    const shared = differs < 0 ? this.#known.length : differs;
    for (; this.#played > shared; this.#played--) this.#game.undo();
    for (const action of actions.slice(this.#played)) {
      if (this.#played < shared) orThrow(this.#game.play(action));
      else this.#play(action);
      this.#played++;
    }
  }

  #play(action: string): void {
    const game = this.#game;
    const round = game.round();
    const inPlay = game.seats().filter((seat) => game.inPlay(seat));
    const { side, ruling, notation } = orThrow(game.play(action));
    const mated = inPlay.filter((seat) => !game.inPlay(seat) && !(ruling && seat === side));
    const marks = this.#engine.lastStepMarks(game);
    const shown = game.stepView(this.#played);
    const taken = shown.capture ? this.#taken(side, shown) : undefined;
    this.#known.splice(this.#played, Infinity, {
      step: { action, notation, side, round, ruling, mated, points: game.points(), marks },
      trace: ruling ? undefined : { side, action: shown, notation, taken, marks },
    });
  }

  /** Looks back before the capture that was just played. A view costs too much to keep for each step. */
  #taken(mover: number, { action, arrows }: ActionView): PieceView | undefined {
    const game = this.#game;
    game.undo();
    const before = game.view().pieces;
    game.play(action);
    const met = before.find(({ cell }) => cell === arrows[0]?.to);
    if (met) return met;
    const held = new Set(game.view().pieces.map(({ cell }) => cell));
    return before.find(({ cell, side }) => side !== mover && !held.has(cell));
  }

  /** Newest first, back to where a seat would come a second time. */
  #latestTraces(): Trace[] {
    const traces: Trace[] = [];
    for (let index = this.#played - 1; index >= 0; index--) {
      const trace = this.#known[index]?.trace;
      if (!trace) continue;
      if (traces.some(({ side }) => side === trace.side)) break;
      traces.push(trace);
    }
    return traces;
  }
}
