import "../../ui/judged.css";
import "./move_list.css";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { signed } from "../../boards/cube/words.ts";
import { singlePress } from "../../boards/single_press.ts";
import type { StepMarks } from "../../engine/engine.ts";
import type { PlayedStep } from "../../engine/replay.ts";
import type { Stepped } from "../../net/protocol.gen.ts";
import type { Play } from "../../table/play.ts";
import { groupBy } from "../../ui/group_by.ts";
import { memo } from "../../ui/memo.tsx";
import { armyName, SideMark } from "../../ui/sides.tsx";
import { RecordButtons } from "./record_buttons.tsx";
import { sideName, stepText } from "./wording.ts";

/** Whom a move of the cube checked, and what it scored. */
function Marks({ checks, points }: StepMarks) {
  if (checks.length === 0 && points === 0) return null;
  const checked = `Checks ${checks.map((army) => armyName(army)).join(", ")}`;
  return (
    <span class="step-marks">
      {checks.length > 0 && (
        <span class="checks" role="img" aria-label={checked} title={checked}>
          check
        </span>
      )}{" "}
      {points !== 0 && (
        <span class={`figure scored ${points < 0 ? "paid" : ""}`}>{signed(points)}</span>
      )}
    </span>
  );
}

/** Whether the review, if it is open, is about this step's side. */
function isPickedOut(play: Play, step: Stepped): boolean {
  return [undefined, 0, step.side].includes(play.reviewFor.value);
}

interface MoveProps {
  play: Play;
  step: Stepped;
  index: number;
}

function Move(props: MoveProps & { current: boolean; tabStop: boolean }) {
  const { play, step, index } = props;
  const played = play.record.peek()[index];
  const mark = play.marks.value.get(index + 1);
  // In chess the notation already marks a mate.
  const mated = play.family === "cube" ? played?.mated : [];
  const { matedBy, matePoints } = played?.marks ?? {};
  return (
    <>
      {!!matedBy && (
        <span class="mated">
          {sideName(play, matedBy)} mates {sideName(play, step.side)}{" "}
          {!!matePoints && <span class="figure scored">{signed(matePoints)}</span>}
        </span>
      )}
      <button
        type="button"
        class={`${played?.ruling ? "ruling" : `side-${step.side}`} ${isPickedOut(play, step) ? "" : "muted"}`}
        data-step={index + 1}
        aria-current={props.current}
        tabIndex={props.tabStop ? 0 : -1}
        onClick={() => play.review(index + 1)}
      >
        {step.side > 0 && <SideMark side={step.side} family={play.family} />}
        {stepText(step)}
        {mark && (
          <span class={`judged ${mark.tone}`} role="img" aria-label={mark.label} title={mark.label}>
            {mark.symbol}
          </span>
        )}
      </button>
      {played && <Marks {...played.marks} />}
      {play.family === "cube" && <MarkNote {...{ play, step, index }} />}
      {mated?.map((side) => (
        <span key={side} class="mated">
          {sideName(play, side)} is mated
        </span>
      ))}
    </>
  );
}

function MarkNote({ play, step, index }: MoveProps) {
  const mark = play.marks.value.get(index + 1);
  if (!mark || mark.tone === "sound" || !isPickedOut(play, step)) return null;
  return (
    <small class="mark-note muted">
      <span class={`judged ${mark.tone}`}>
        {play.family === "chess" && `${step.notation}${mark.symbol} `}
        {mark.label} {mark.change}
      </span>{" "}
      {mark.better && <span class="figure">{mark.better.notation} was best</span>}
    </small>
  );
}

/** Chess keeps both of its columns. */
function isListed(play: Play, step: Stepped): boolean {
  return play.family === "chess" || isPickedOut(play, step);
}

interface RoundProps {
  play: Play;
  round: number;
  /** The indices of its first and last steps. */
  first: number;
  last: number;
  /** Stands for the record so far, since a step is replaced whenever an earlier one is. */
  lastStep?: Stepped;
  /** Indices of steps, each given only if it is in this round. */
  current?: number;
  tabStop?: number;
  /** A mate that has yet to be answered. */
  mate?: string;
}

/** Redrawn only when it changes, so that a move in a long game costs what one in a short does. */
const Round = memo(({ play, round, first, last, current, tabStop, mate }: RoundProps) => {
  const moves = play.table
    .peek()
    .steps.slice(first, last + 1)
    .map((step, offset) => ({ play, step, index: first + offset }))
    // The move on the board is always listed, for it has the focus.
    .filter(({ step, index }) => isListed(play, step) || index === current);
  if (moves.length === 0) return null;
  return (
    <li>
      <span class="round muted">{round}</span>
      {moves.map((move) => (
        <Move
          key={move.index}
          {...move}
          current={move.index === current}
          tabStop={move.index === tabStop}
        />
      ))}
      {mate && <span class="mated">{mate}</span>}
      {play.family === "chess" && moves.map((move) => <MarkNote key={move.index} {...move} />)}
    </li>
  );
});

function roundsOf(record: readonly PlayedStep[]) {
  const rounds = groupBy(record.keys(), (index) => record[index]?.round ?? 0);
  return [...rounds].map(([round, indices]) => {
    const [first = 0] = indices;
    return { round, first, last: first + indices.length - 1 };
  });
}

/** The record by rounds. A click on a move shows the position after it. It is one stop for Tab. */
export function MoveList({ play, buttons }: { play: Play; buttons: boolean }) {
  const list = useRef<HTMLOListElement>(null);
  const { steps } = play.table.value;
  const at = play.at.value;
  const record = play.record.value;
  const rounds = useMemo(() => roundsOf(record), [record]);
  const { view, turn } = play.settled.value;
  const mate =
    view.matedBy > 0 ? `${sideName(play, view.matedBy)} mates ${sideName(play, turn)}` : undefined;
  const tabStop = at > 0 ? at - 1 : steps.findIndex((step) => isListed(play, step));

  // `scrollIntoView` would move the page as well as the list.
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>(`[data-step="${at}"]`);
    if (list.current?.contains(document.activeElement)) current?.focus({ preventScroll: true });
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
  }, [at, play.reviewFor.value, play.marks.value]);

  return (
    <section class={`card move-list ${play.family}`}>
      <ol ref={list} aria-label="Moves">
        {steps.length === 0 && <li class="muted no-moves">No moves yet</li>}
        {rounds.map(({ round, first, last }) => {
          const within = (index: number) => (index >= first && index <= last ? index : undefined);
          return (
            <Round
              key={round}
              {...{ play, round, first, last }}
              lastStep={steps[last]}
              current={within(at - 1)}
              tabStop={within(tabStop)}
              mate={last === steps.length - 1 ? mate : undefined}
            />
          );
        })}
      </ol>
      {buttons && <RecordButtons play={play} />}
    </section>
  );
}

/** Says that the boards show the past, and leads back. */
export function ReviewBanner({ play }: { play: Play }) {
  const { status, steps } = play.table.value;
  if (!play.reviewing.value || status !== "playing") return null;
  return (
    <button
      type="button"
      class="button primary review-banner"
      onClick={singlePress(() => play.review(steps.length))}
    >
      Earlier position · Back to the game
    </button>
  );
}
