import "../ui/judged.css";
import "./review_card.css";
import { ChevronsLeft, ChevronsRight, RotateCcw, Swords } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "../boards/icon_button.tsx";
import { singlePress } from "../boards/single_press.ts";
import { announce } from "../ui/announce.tsx";
import { AdviceCard } from "./advice_card.tsx";
import type { GameReview } from "./game_review.ts";
import { isFault, notableSteps, stepAfter, stepBefore } from "./judgements.ts";
import { type BetterSwitch, MoveVerdict } from "./move_verdict.tsx";
import { ReviewGraph } from "./review_graph.tsx";
import { type ReviewedGame, seatName } from "./reviewed_game.ts";
import { TurningPoints } from "./turning_points.tsx";

interface Props {
  game: ReviewedGame;
  state: GameReview;
  better?: BetterSwitch;
  /** Begins a game against the AI after so many of the steps, as that side. */
  onTryAgain(steps: number, side: number): void;
  /** The same from what the board shows, unless the game is over there. */
  playOn?: { side: number; begin(): void };
  onClose(): void;
  children?: ComponentChildren;
}

/** Whose moves to look at, and the way from one marked move of theirs to the next. */
function Tools({ game, state }: Pick<Props, "game" | "state">) {
  const steps = notableSteps(state.review, game.side);
  const seek = (step?: number) => (step === undefined ? undefined : () => game.onSeek(step));
  return (
    <>
      <select
        aria-label="Whose moves"
        value={game.side}
        onChange={(event) => game.onSide(Number(event.currentTarget.value))}
      >
        <option value={0}>All moves</option>
        {game.seats.map(({ side, name }) => (
          <option key={side} value={side}>
            {side === game.own ? "Your moves" : name}
          </option>
        ))}
      </select>
      <IconButton
        icon={ChevronsLeft}
        label="Previous marked move"
        onClick={seek(stepBefore(steps, game.at))}
      />
      <IconButton
        icon={ChevronsRight}
        label="Next marked move"
        onClick={seek(stepAfter(steps, game.at))}
      />
    </>
  );
}

function Failure({ failure, retry, reviewHere }: GameReview) {
  return (
    <>
      <p class="loss" role="alert">
        The review could not be made: {failure}.
      </p>
      <div class="review-buttons">
        <button type="button" class="button" onClick={singlePress(retry)}>
          Retry
        </button>
        {reviewHere && (
          <button type="button" class="button" onClick={singlePress(reviewHere)}>
            Use this browser
          </button>
        )}
      </div>
    </>
  );
}

function PlayButtons({ game, state, onTryAgain, playOn }: Props) {
  const { at } = game;
  const step = game.steps[at - 1];
  const mover = step?.side || undefined;
  const faulty = isFault(state.review?.positions[at - 1]?.played?.mark);
  return (
    <div class="review-buttons">
      <button
        type="button"
        class={`button ${faulty ? "primary" : ""}`}
        title="Take this move back, and play the AI from there"
        aria-disabled={!mover}
        onClick={mover ? singlePress(() => onTryAgain(at - 1, mover)) : undefined}
      >
        <RotateCcw /> Try again{mover && ` as ${seatName(game, mover)}`}
      </button>
      {playOn && (
        <button
          type="button"
          class="button"
          title="Play the AI from the position on the board"
          onClick={singlePress(playOn.begin)}
        >
          <Swords /> Play on as {seatName(game, playOn.side)}
        </button>
      )}
    </div>
  );
}

/** A game's win chances move by move, the verdict on the move shown, and the ways to do better. */
export function ReviewCard(props: Props) {
  const { game, state, better, onClose, children } = props;
  const { review, progress, failure } = state;
  const busy = progress !== undefined;
  const ready = !busy && !!review;
  useEffect(() => {
    if (ready) announce("The review is ready.");
  }, [ready]);
  return (
    <AdviceCard
      class={`review-card ${game.family}`}
      takesFocus
      title="Review"
      busy={busy}
      tools={!failure && <Tools {...{ game, state }} />}
      onClose={onClose}
    >
      {failure ? (
        <Failure {...state} />
      ) : (
        <>
          <ReviewGraph {...{ game, review }} />
          <MoveVerdict {...{ game, review, better }} />
          <PlayButtons {...props} />
          {busy && (
            <label class="turning-points review-progress muted">
              Looking at every move… {Math.floor(100 * progress)}%
              <progress value={progress} />
            </label>
          )}
          {ready && <TurningPoints {...{ game, review }} />}
          {children}
          {game.family === "cube" && review?.calibrated === false && (
            <p class="muted">The AI learnt other laws or goals, so its chances are rough.</p>
          )}
        </>
      )}
    </AdviceCard>
  );
}
