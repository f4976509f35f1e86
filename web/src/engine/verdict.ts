import type { Analysis } from "../net/protocol.gen.ts";
import type { Outcome } from "./engine.ts";

export type Judgement = "inaccuracy" | "mistake" | "blunder";

/** What the engine makes of one position of a chess game. Numbers are from White's side. */
export interface Verdict {
  /** In hundredths of a pawn. */
  score: number;
  /** The moves to a forced mate; 0 if it is on the board. */
  mate?: number;
  /** From -1, a sure loss, to 1. */
  chances: number;
  best?: { action: string; notation: string };
  /** Of the move that led here. */
  judgement?: Judgement;
}

const WHITE = 1;
const MATED_SCORE = 10_000;
/** The lead, in hundredths of a pawn, at which chances are 0.76. */
const CLEAR_LEAD = 550;
/** The least loss of chances that earns each name, worst first. */
const JUDGEMENTS: [number, Judgement][] = [
  [0.3, "blunder"],
  [0.2, "mistake"],
  [0.1, "inaccuracy"],
];

export const DRAWN: Verdict = { score: 0, chances: 0 };

const signFor = (side: number) => (side === WHITE ? 1 : -1);

/** From -1 to 1, for a score in hundredths of a pawn. */
export function winningChances(score: number): number {
  return Math.tanh(score / CLEAR_LEAD);
}

export function searchedVerdict({ lines: [line] }: Analysis, turn: number): Verdict {
  const score = (line?.score ?? 0) * signFor(turn);
  const mate = line?.mate && line.mate * signFor(turn);
  const [action, notation] = [line?.actions[0], line?.notation[0]];
  return {
    score,
    mate,
    chances: mate ? Math.sign(mate) : winningChances(score),
    best: action && notation ? { action, notation } : undefined,
  };
}

/** Of a game that ended on the board. */
export function finalVerdict({ places: [white = 1, black = 1] }: Outcome): Verdict {
  const chances = Math.sign(black - white);
  return chances === 0 ? DRAWN : { score: chances * MATED_SCORE, mate: 0, chances };
}

/** The engine's own choice is never marked, even where a deeper look turns against it. */
export function judge(
  move: { side: number; action: string },
  before: Verdict,
  after: Verdict,
): Judgement | undefined {
  if (move.action === before.best?.action) return undefined;
  const loss = (before.chances - after.chances) * signFor(move.side);
  return JUDGEMENTS.find(([least]) => loss >= least)?.[1];
}
