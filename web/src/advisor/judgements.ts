import type { Shape } from "../boards/chess/sketch.ts";
import { arrowOf } from "../boards/chess/squares.ts";
import type { Judgement, Verdict } from "../engine/verdict.ts";
import type { MoveMark } from "../table/play.ts";

export const JUDGEMENTS = {
  inaccuracy: { symbol: "?!", label: "Inaccuracy", tone: "doubtful", colour: "var(--advice)" },
  mistake: { symbol: "?", label: "Mistake", tone: "poor", colour: "var(--warning)" },
  blunder: { symbol: "??", label: "Blunder", tone: "bad", colour: "var(--danger)" },
} as const satisfies Record<Judgement, MoveMark & { colour: string }>;

/** The marks of a game's bad moves, by the number of the step from 1, each with the better move. */
export function marksOf(verdicts: readonly Verdict[]): Map<number, MoveMark> {
  const marks = new Map<number, MoveMark>();
  for (const [step, { judgement }] of verdicts.entries()) {
    if (!judgement) continue;
    const { symbol, label, tone } = JUDGEMENTS[judgement];
    const better = verdicts[step - 1]?.best?.notation;
    marks.set(step, { symbol, label, tone, note: better && `${better} was best` });
  }
  return marks;
}

/** The move that should have been played in place of a step, if that was a bad one. */
export function betterArrow(verdicts: readonly Verdict[], step: number): Shape[] {
  const better = verdicts[step]?.judgement && verdicts[step - 1]?.best;
  return better ? [{ ...arrowOf(better.action), ink: "green" }] : [];
}
