import "../../ui/judged.css";
import "./move_list.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { signed } from "../../boards/cube/words.ts";
import { singlePress } from "../../boards/single_press.ts";
import type { StepMarks } from "../../engine/engine.ts";
import type { Stepped } from "../../net/protocol.gen.ts";
import type { MoveMark, Play } from "../../table/play.ts";
import { groupBy } from "../../ui/group_by.ts";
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

function Move(props: { play: Play; step: Stepped; index: number; current: boolean }) {
  const { play, step, index } = props;
  const played = play.record.value[index];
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
        class={played?.ruling ? "ruling" : `side-${step.side}`}
        data-step={index + 1}
        aria-current={props.current}
        tabIndex={props.current || (index === 0 && play.at.value === 0) ? 0 : -1}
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
      {mated?.map((side) => (
        <span key={side} class="mated">
          {sideName(play, side)} is mated
        </span>
      ))}
    </>
  );
}

function MarkNote({ step, mark }: { step: Stepped; mark: MoveMark | undefined }) {
  if (!mark?.note) return null;
  return (
    <small class="mark-note muted">
      <span class={`judged ${mark.tone}`}>
        {step.notation}
        {mark.symbol}
      </span>{" "}
      {mark.label}. {mark.note}
    </small>
  );
}

/** The record by rounds. A click on a move shows the position after it. It is one stop for Tab. */
export function MoveList({ play, buttons }: { play: Play; buttons: boolean }) {
  const list = useRef<HTMLOListElement>(null);
  const { steps } = play.table.value;
  const at = play.at.value;
  const record = play.record.value;
  const { view, turn } = play.settled.value;
  const rounds = groupBy(steps.entries(), ([index]) => record[index]?.round);

  // `scrollIntoView` would move the page as well as the list.
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>(`[data-step="${at}"]`);
    if (list.current?.contains(document.activeElement)) current?.focus({ preventScroll: true });
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
  }, [at]);

  return (
    <section class={`card move-list ${play.family}`}>
      <ol ref={list} aria-label="Moves">
        {steps.length === 0 && <li class="muted no-moves">No moves yet</li>}
        {[...rounds].map(([round, played]) => (
          <li key={round}>
            <span class="round muted">{round}</span>
            {played.map(([index, step]) => (
              <Move key={index} play={play} step={step} index={index} current={index + 1 === at} />
            ))}
            {view.matedBy > 0 && round === record.at(-1)?.round && (
              <span class="mated">
                {sideName(play, view.matedBy)} mates {sideName(play, turn)}
              </span>
            )}
            {played.map(([index, step]) => (
              <MarkNote key={index} step={step} mark={play.marks.value.get(index + 1)} />
            ))}
          </li>
        ))}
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
