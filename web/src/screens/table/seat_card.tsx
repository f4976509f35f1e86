import "./seat_card.css";
import { useEffect, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import { formatClock, LOW_TIME_MS, timeLeft, untilNextTick } from "../../table/clock.ts";
import type { Play } from "../../table/play.ts";
import type { SeatState } from "../../table/table_state.ts";
import { occupantName, SideMark } from "../../ui/sides.tsx";
import { ordinal, sideName } from "./wording.ts";

export function ArmyMarks({ play, side }: { play: Play; side: number }) {
  return (
    <span class="army-marks">
      {(play.standing(side)?.armies ?? [side]).map((army) => (
        <SideMark key={army} side={army} family={play.family} />
      ))}
    </span>
  );
}

function Clock({ play, side }: { play: Play; side: number }) {
  const online = useClient().connection.state.value === "online";
  const [, tick] = useState(0);
  const table = play.table.value;
  const left = timeLeft(table, side, performance.now());
  const running = table.turn === side;
  useEffect(() => {
    if (!running || !left) return;
    const timer = setTimeout(() => tick(left), untilNextTick(left));
    return () => clearTimeout(timer);
  });
  if (left === null) return null;
  const classes = [running && "running", left < LOW_TIME_MS && "low", !online && "unsure"];
  return (
    <span class={`clock ${classes.filter(Boolean).join(" ")}`} role="timer">
      {formatClock(left)}
    </span>
  );
}

interface Props {
  play: Play;
  seat: SeatState;
  score: string;
  /** What else the seat has, to stand after its occupant's name. */
  notes?: string[];
}

export function SeatCard({ play, seat, score, notes = [] }: Props) {
  const { side, occupant } = seat;
  const { turn, outcome, seats } = play.table.value;
  const out = !outcome && play.standing(side)?.inPlay === false;
  const place = seats.length > 2 && outcome?.places[side - 1];
  const who = play.seat.value?.side === side ? "You" : occupantName(occupant);
  return (
    <section
      class={`seat ${turn === side ? "to-move" : ""} ${out ? "out" : ""}`}
      aria-label={sideName(play, side)}
    >
      <div class="seat-side">
        <ArmyMarks play={play} side={side} />
        <strong>{sideName(play, side)}</strong>
        <span class="score">{score}</span>
      </div>
      <div class="seat-notes">{[who, ...notes].join(" · ")}</div>
      {place ? <span class="clock">{ordinal(place)}</span> : null}
      {out && <span class="clock">Out</span>}
      {!place && !out && <Clock play={play} side={side} />}
    </section>
  );
}
