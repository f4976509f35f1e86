import type {
  CastlingRight,
  CheckLine,
  Danger,
  Diagram as Handle,
  Reach,
} from "../../../build/wasm/bin/sixfold_rules.js";
import { hasTeams } from "../table/seats.ts";
import { borrow, type Engine, orThrow, type Setup, type Step, type View } from "./engine.ts";

export type { CastlingRight, CheckLine, Danger, Reach };
export type Refusal = NonNullable<ReturnType<Handle["refusal"]>>;

/**
 * A position of any rules that need not be lawful, to ask about or to edit. It never changes, and
 * holds none of the engine's memory. Questions are about a cell's top piece, whoever's turn it is.
 * A cell is `file + 8 * rank + 64 * level`.
 */
export class Diagram {
  /** Starts a game from here. */
  readonly setup: Setup;
  readonly position: string;
  readonly #engine: Engine;
  #view: View | undefined;

  /** The set-up's position, or the rules' start if it has none. Only bad syntax is refused. */
  static read(engine: Engine, setup: Setup): Diagram | Error {
    return borrow(engine.readDiagram(setup), (read) => new Diagram(engine, setup, read.text()));
  }

  /** `position` must be a text that the engine wrote. */
  constructor(
    engine: Engine,
    { rules, profile, rounds, goal, sides = "" }: Setup,
    position: string,
  ) {
    this.#engine = engine;
    this.position = position;
    // The position says who is still in play, but not who is allied.
    this.setup = { rules, profile, rounds, goal, position, ...(hasTeams(sides) && { sides }) };
  }

  get turn(): number {
    return this.#ask((diagram) => diagram.turn());
  }

  get view(): View {
    this.#view ??= this.#ask((diagram) => diagram.view());
    return this.#view;
  }

  /** Why no game can start from here, as sentences. */
  get problems(): string[] {
    return this.#engine.problems(this.setup);
  }

  /** The rights that the places of kings and rooks allow. */
  get castling(): CastlingRight[] {
    return this.#ask((diagram) => diagram.castling());
  }

  /** A move that is not `safe` would leave the mover's king attacked. */
  moves(from: number): Reach[] {
    return this.#ask((diagram) => diagram.moves(from));
  }

  /** The cells that it attacks or defends, up to and with the first piece on each line. */
  attacks(from: number): number[] {
    return this.#ask((diagram) => diagram.attacks(from));
  }

  /** The pieces of every side that attack or defend the cell. */
  attackers(cell: number): number[] {
    return this.#ask((diagram) => diagram.attackers(cell));
  }

  /** The seat's pieces that a rival could capture or land on. */
  dangers(seat: number): Danger[] {
    return this.#ask((diagram) => diagram.dangers(seat));
  }

  /** The threat to the seat's piece once it has moved; or been placed, if `from` is a type. */
  dangerAfter(seat: number, from: number | string, to: number): Danger | undefined {
    const after = typeof from === "string" ? this.place(to, seat, from) : this.move(from, to);
    return after.dangers(seat).find(({ cell }) => cell === to);
  }

  checkLines(): CheckLine[] {
    return this.#ask((diagram) => diagram.checkLines());
  }

  /** Why the side to move may not make this move; nothing if it may. */
  refusal(from: number, to: number): Refusal | undefined {
    return this.#ask((diagram) => diagram.refusal(from, to));
  }

  /** The step that a typed move would make, or why there is none. */
  read(text: string): Step | Error {
    return borrow(this.#engine.start(this.setup), (game) => game.check(text));
  }

  /** Where a chess piece might go after some reply. */
  premoveTargets(from: number): number[] {
    return this.#ask((diagram) => diagram.premoveTargets(from));
  }

  /** With the piece on one of its `premoveTargets`, and the turn as it was. */
  premoved(from: number, to: number, promotion = "Q"): Diagram {
    return this.#edited((diagram) => diagram.premove(from, to, promotion || "Q"));
  }

  /** Replaces what is there, unless the cell holds stacks. Linked armies each get their piece. */
  place(cell: number, side: number, type: string): Diagram {
    return this.#edited((diagram) => diagram.place(cell, side, type));
  }

  remove(cell: number): Diagram {
    return this.#edited((diagram) => diagram.remove(cell));
  }

  move(from: number, to: number): Diagram {
    return this.#edited((diagram) => diagram.move(from, to));
  }

  clear(): Diagram {
    return this.#edited((diagram) => diagram.clear());
  }

  withTurn(side: number): Diagram {
    return this.#edited((diagram) => diagram.setTurn(side));
  }

  withCastling(rook: number, held: boolean): Diagram {
    return this.#edited((diagram) => diagram.setCastling(rook, held));
  }

  /** Turns a layer of the cube, such as "Z3+", under any profile and at no cost to anyone. */
  turnLayer(action: string): Diagram {
    return this.#edited((diagram) => diagram.turnLayer(action));
  }

  #ask<Answer>(question: (diagram: Handle) => Answer): Answer {
    return orThrow(borrow(this.#engine.readDiagram(this.setup), question));
  }

  #edited(edit: (diagram: Handle) => void): Diagram {
    return this.#ask((diagram) => {
      edit(diagram);
      return new Diagram(this.#engine, this.setup, diagram.text());
    });
  }
}
