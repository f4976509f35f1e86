import "../ui/judged.css";
import "./review_card.css";
import { useMemo } from "preact/hooks";
import type { PlayedStep } from "../engine/replay.ts";
import type { Judgement, Verdict } from "../engine/verdict.ts";
import { formatChessScore, numberMoves } from "../table/scores.ts";
import { LineGraph } from "../ui/graph.tsx";
import { armyName } from "../ui/sides.tsx";
import { AdviceCard } from "./advice_card.tsx";
import type { GameReview } from "./game_review.ts";
import { JUDGEMENTS, marksOf } from "./judgements.ts";

interface Props {
  review: GameReview;
  moves: readonly PlayedStep[];
  /** How many of the moves are on the board. */
  at: number;
  onSeek(steps: number): void;
  onClose?(): void;
}

const CHANCES: [number, number] = [-1.05, 1.05];
const SIDES = [1, 2];

function moveText(move: PlayedStep | undefined): string {
  return move ? numberMoves([move.notation], move.round, move.side) : "Start";
}

function scoreText({ score, mate }: Verdict): string {
  if (mate === 0) return "checkmate";
  return formatChessScore({ score, mate, actions: [], notation: [] }, 1);
}

/** How many bad moves of each kind each side made. A count leads to the next of its kind. */
function Tally({ review, moves, at, onSeek }: Omit<Props, "onClose">) {
  const cell = (judgement: Judgement, side: number) => {
    const steps = [...review.verdicts.keys()].filter(
      (step) => review.verdicts[step]?.judgement === judgement && moves[step - 1]?.side === side,
    );
    const next = steps.find((step) => step > at) ?? steps[0];
    if (next === undefined) return <span class="muted">0</span>;
    const purpose = `go to ${armyName(side, "chess")}’s next ${judgement}`;
    return (
      <button
        type="button"
        class={`judged ${JUDGEMENTS[judgement].tone}`}
        aria-label={`${steps.length}: ${purpose}`}
        onClick={() => onSeek(next)}
      >
        {steps.length}
      </button>
    );
  };
  return (
    <table class="tally">
      <thead>
        <tr>
          <td />
          {SIDES.map((side) => (
            <th key={side}>{armyName(side, "chess")}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.entries(JUDGEMENTS).map(([judgement, { symbol, label, tone }]) => (
          <tr key={judgement}>
            <th scope="row">
              <span class={`judged ${tone}`} aria-hidden="true">
                {symbol}
              </span>
              {label}
            </th>
            {SIDES.map((side) => (
              <td key={side}>{cell(judgement as Judgement, side)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A game's winning chances move by move, with its bad moves marked and counted. */
export function ReviewCard({ onClose, ...props }: Props) {
  const { review, moves, at, onSeek } = props;
  const { verdicts, busy, failure } = review;
  const marks = useMemo(() => marksOf(verdicts), [verdicts]);
  const series = useMemo(() => {
    const values = Array.from({ length: moves.length + 1 }, (_, step) => verdicts[step]?.chances);
    return [{ name: "White’s chances", values, color: "var(--edge)" }];
  }, [verdicts, moves.length]);
  const dots = verdicts.flatMap(({ judgement }, index) =>
    judgement ? [{ index, color: JUDGEMENTS[judgement].colour }] : [],
  );
  const describe = (step: number) => {
    const verdict = verdicts[step];
    const parts = [
      moveText(moves[step - 1]),
      verdict && scoreText(verdict),
      marks.get(step)?.label,
    ];
    return parts.filter(Boolean).join(" · ");
  };
  const mark = marks.get(at);
  const done = Math.min(100, Math.floor((100 * verdicts.length) / (moves.length + 1)));
  return (
    <AdviceCard title="Review" note={busy ? `${done}%` : ""} busy={busy} onClose={onClose}>
      {failure ? (
        <p class="loss sentence" role="alert">
          {failure}
        </p>
      ) : (
        <>
          <LineGraph
            label="Evaluation graph"
            split
            range={CHANCES}
            {...{ series, dots, at, onSeek, describe }}
          />
          <p class="review-line">
            {mark ? (
              <>
                <strong class={`judged ${mark.tone}`}>
                  {moveText(moves[at - 1])}
                  {mark.symbol}
                </strong>{" "}
                {mark.label}. {mark.note && `${mark.note}.`}
              </>
            ) : (
              <span class="muted">{describe(at)}</span>
            )}
          </p>
          <Tally {...props} />
        </>
      )}
    </AdviceCard>
  );
}
