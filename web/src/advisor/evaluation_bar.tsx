import "./evaluation_bar.css";
import { useRef } from "preact/hooks";
import type { Snapshot } from "../engine/replay.ts";
import { finalVerdict, searchedVerdict } from "../engine/verdict.ts";
import type { Analysis } from "../net/protocol.gen.ts";
import { formatChessScore } from "../table/scores.ts";

interface Reading {
  /** White's, from -1 to 1. */
  chances: number;
  text: string;
}

function readingOf(at: Snapshot, analysis: Analysis | undefined): Reading | undefined {
  if (at.outcome) {
    const { chances } = finalVerdict(at.outcome);
    return { chances, text: ["0–1", "½", "1–0"][chances + 1] ?? "" };
  }
  const line = analysis?.lines[0];
  if (!line) return undefined;
  const { chances } = searchedVerdict(analysis, at.turn);
  return { chances, text: formatChessScore(line, at.turn) };
}

/** The bar has room for four figures, and its colour says who leads. */
function short(text: string): string {
  const pawns = Number(text.replace(/^[+−]/, ""));
  return Number.isNaN(pawns) ? text.replace("−", "") : pawns.toFixed(pawns < 9.95 ? 1 : 0);
}

interface Props {
  at: Snapshot;
  analysis: Analysis | undefined;
  flipped: boolean;
}

/** White's share of the winning chances. It keeps its last reading until there is a new one. */
export function EvaluationBar({ at, analysis, flipped }: Props) {
  const last = useRef<Reading>({ chances: 0, text: "" });
  last.current = readingOf(at, analysis) ?? last.current;
  const { chances, text } = last.current;
  const share = Math.round(50 + 50 * chances);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a <meter> cannot be drawn upright everywhere.
    <div
      class={`evaluation-bar ${flipped ? "flipped" : ""} ${chances < 0 ? "black-leads" : ""}`}
      role="meter"
      aria-label="Evaluation for White"
      aria-valuemin={0}
      aria-valuemax={100}
      aria-valuenow={share}
      aria-valuetext={text || "None yet"}
      title={text}
      style={{ "--share": `${share}%` }}
    >
      <span data-score={text && short(text)} />
    </div>
  );
}
