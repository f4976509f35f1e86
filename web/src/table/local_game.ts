import type { WholeSetup } from "../engine/engine.ts";
import { randomId } from "../random_id.ts";
import { sidesOf } from "./seats.ts";

/** Who has a seat in a local game: someone at this screen, or the AI at a level from 1 to 8. */
export type LocalSeat = "me" | `ai${number}`;

/** A game that the browser keeps, as it is stored. */
export interface LocalGame {
  version: 1;
  id: string;
  /** With every default filled in, so that it starts the same game in every later release. */
  setup: WholeSetup;
  /** For each of the set-up's sides, in order. */
  seats: LocalSeat[];
  /** Actions and rulings, in machine form. */
  steps: string[];
  autoClaim: boolean;
  /** When it last changed, in milliseconds since 1970. */
  updated: number;
}

export function isLocalSeat(seat: unknown): seat is LocalSeat {
  return typeof seat === "string" && /^(me|ai[1-8])$/.test(seat);
}

/** The AI's level, or undefined for a person. */
export function levelOf(seat: LocalSeat | undefined): number | undefined {
  return seat?.startsWith("ai") ? Number(seat.slice(2)) : undefined;
}

export function newLocalGame(
  setup: LocalGame["setup"],
  seats: LocalSeat[],
  steps: string[] = [],
): LocalGame {
  return {
    version: 1,
    id: randomId(4),
    setup,
    seats,
    steps,
    autoClaim: false,
    updated: Date.now(),
  };
}

/** The game that a stored text holds, or why it holds none. Only the rules can judge its steps. */
export function readLocalGame(text: string): LocalGame | Error {
  const damaged = new Error("what is stored of it is damaged");
  try {
    const game = JSON.parse(text);
    if (game.version > 1) return new Error("it was saved by a newer version of Sixfold");
    // Games that were stored before there were goals have none.
    game.setup.goal ??= 0;
    const { rules, profile, position, sides, rounds, goal } = game.setup;
    const texts = [game.id, rules, profile ?? "", position, sides, ...game.steps];
    const sound =
      game.version === 1 &&
      Array.isArray(game.steps) &&
      typeof game.autoClaim === "boolean" &&
      texts.every((field) => typeof field === "string") &&
      [rounds, goal, game.updated].every(Number.isSafeInteger) &&
      game.seats.length === sidesOf(sides).length &&
      game.seats.every(isLocalSeat);
    return sound ? game : damaged;
  } catch {
    return damaged;
  }
}
