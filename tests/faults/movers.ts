import { Chess } from "chess.js";
import type { Message } from "../server/support/player.ts";
import type { Random } from "./bot.ts";
import { type Script, sideOf } from "./scripts.ts";

/** Follows a game, and chooses its next action. */
export interface Mover {
  reset(): void;
  /** Throws if the step does not fit the game so far. */
  follow(step: Message): void;
  /** Nothing if it is not this side's turn. */
  choose(side: number): string | undefined;
}

export function randomChess(random: Random): Mover {
  const chess = new Chess();
  return {
    reset: () => chess.reset(),
    follow: (step) => chess.move(step.notation),
    choose(side) {
      if (side !== (chess.turn() === "w" ? 1 : 2)) return undefined;
      const moves = chess.moves();
      const { lan } = chess.move(moves[random(moves.length)] ?? "");
      chess.undo();
      return lan;
    },
  };
}

export function scripted({ actions }: Script): Mover {
  let played = 0;
  return {
    reset() {
      played = 0;
    },
    follow(step) {
      if (step.action !== actions[played++]) throw new Error("the game has left its script");
    },
    choose: (side) => (side === sideOf(played) ? actions[played] : undefined),
  };
}
