import "./seat_card.css";
import type { ComponentChildren } from "preact";
import { useClient } from "../../client.ts";
import { OccupantLink } from "../../people/player_link.tsx";
import {
  formatClock,
  LOW_TIME_MS,
  runningSince,
  timeAfter,
  timeLeft,
  untilNextTick,
} from "../../table/clock.ts";
import type { Play } from "../../table/play.ts";
import type { SeatState } from "../../table/table.ts";
import { useTableTime } from "../../ui/countdown.tsx";
import { occupantName, SideMark } from "../../ui/sides.tsx";
import { count } from "../../ui/words.ts";
import { ordinal, ownSide, sideName } from "./wording.ts";

export function ArmyMarks({ play, side }: { play: Play; side: number }) {
  return (
    <span class="army-marks">
      {(play.standing(side)?.armies ?? [side]).map((army) => (
        <SideMark key={army} side={army} family={play.family} />
      ))}
    </span>
  );
}

/** Who has a seat: "You", a link to a player, or the AI. */
export function SeatChoice({ play, side }: { play: Play; side: number }) {
  const occupant = play.table.value.seats.find((seat) => seat.side === side)?.occupant ?? null;
  if (side === ownSide(play)) return <span>You</span>;
  const [, level] = /^AI level (\d+)$/.exec(occupantName(occupant)) ?? [];
  if (level && occupant?.kind === "ai") {
    return (
      <span class="ai-choice">
        AI<span class="level"> level {level}</span>
      </span>
    );
  }
  // The people of a local game have no profiles.
  return play.local ? <span>{occupantName(occupant)}</span> : <OccupantLink occupant={occupant} />;
}

/** Whether a game that is over is shown at an earlier step. A running one keeps its live clocks. */
function replaying(play: Play): boolean {
  return play.reviewing.value && play.table.value.status !== "playing";
}

export function Clock({ play, side }: { play: Play; side: number }) {
  const online = useClient().connection.state.value === "online";
  const table = play.table.value;
  const since = runningSince(table, side);
  const now = useTableTime((at) => {
    const ms = timeLeft(table, side, at);
    return ms && since < Infinity ? Math.max(0, since - at) + untilNextTick(ms) : undefined;
  });
  const left = replaying(play) ? timeAfter(table, side, play.at.value) : timeLeft(table, side, now);
  const running = table.turn === side;
  if (left === null) return null;
  const classes = [running && "running", left < LOW_TIME_MS && "low", !online && "unsure"];
  return (
    <span class={`clock ${classes.filter(Boolean).join(" ")}`} role="timer">
      {formatClock(left)}
    </span>
  );
}

function Lag({ lag }: Pick<SeatState, "lag">) {
  if (!lag) return null;
  return (
    <div
      class="lag"
      title="The network's delay is given back to your clock, out of a quota that grows with each move."
    >
      Lag refund {lag.refund_ms}&nbsp;ms · quota {(lag.quota_ms / 1000).toFixed(1)}&nbsp;s
    </div>
  );
}

/** Says when a seat's moves were not its occupant's own, or not its best. */
function Handicaps({ play, side }: { play: Play; side: number }) {
  const own = play.table.value.steps.slice(0, play.at.value).filter((step) => step.side === side);
  const stoodIn = own.filter((step) => step.stand_in_level);
  const level = stoodIn.at(-1)?.stand_in_level;
  return (
    <>
      {level && ` · ${count(stoodIn.length, "move")} by AI level ${level}`}{" "}
      {own.at(-1)?.hurried && (
        <span class="pill waiting" title="The server is busy, so the AI had less time to think.">
          Hurried
        </span>
      )}
    </>
  );
}

interface Props {
  play: Play;
  seat: SeatState;
  score: ComponentChildren;
  /** Stands before its name, such as its place. */
  lead?: ComponentChildren;
  /** Runs along its foot. */
  foot?: ComponentChildren;
  /** What else the seat has, to stand after its occupant's name. */
  notes?: string[];
  /** Shown after the notes, such as the pieces that it has taken. */
  children?: ComponentChildren;
}

export function SeatCard({ play, seat, score, lead, foot, notes = [], children }: Props) {
  const { side } = seat;
  const { turn, outcome, seats, absent } = play.table.value;
  const past = replaying(play) ? play.shown.value : undefined;
  const mover = past?.turn ?? turn;
  const standing = past?.view.sides.find((each) => each.side === side) ?? play.standing(side);
  const out = (past || !outcome) && standing?.inPlay === false;
  const place = seats.length > 2 && !past && outcome?.places[side - 1];
  const own = play.seat.value?.side === side;
  const presence = absent.find((absence) => absence.side === side)?.presence;
  return (
    <section
      class={`seat ${mover === side ? "to-move" : ""} ${out ? "out" : ""} ${own ? "own" : ""}`}
      aria-label={sideName(play, side)}
      aria-current={mover === side}
    >
      <div class="seat-side">
        {lead}
        <ArmyMarks play={play} side={side} />
        <strong>{sideName(play, side)}</strong>
        <span class="score">{score}</span>
      </div>
      <div class="seat-notes">
        <SeatChoice play={play} side={side} />
        {notes.map((note) => ` · ${note}`)}
        {seat.hints && ` · ${count(seat.hints, "hint")}`}
        <Handicaps play={play} side={side} />{" "}
        {presence && (
          <span class="pill waiting">{presence === "away" ? "Away" : "AI stands in"}</span>
        )}
        {children}
        {own && play.playing.value && <Lag lag={seat.lag} />}
      </div>
      {place ? <span class="clock">{ordinal(place)}</span> : null}
      {out && <span class="clock">Out</span>}
      {!place && !out && <Clock play={play} side={side} />}
      {foot}
    </section>
  );
}
