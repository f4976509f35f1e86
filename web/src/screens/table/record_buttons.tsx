import "./record_buttons.css";
import type { Play } from "../../table/play.ts";
import { ReplayButtons } from "./replay_controls.tsx";

export function RecordButtons({ play }: { play: Play }) {
  const total = play.table.value.steps.length;
  return <ReplayButtons at={play.at.value} total={total} onSeek={(to) => play.review(to)} />;
}

/**
 * The same on a phone, where the list of moves is too far from the board to hold them. Docked, they
 * stay at the foot of the screen, whatever comes and goes above.
 */
export function RecordBar({ play, docked }: { play: Play; docked: boolean }) {
  return (
    <div class={`record-bar ${docked ? "docked" : "card"}`}>
      <RecordButtons play={play} />
    </div>
  );
}
