import "./score.css";
import type { Snapshot } from "../../engine/replay.ts";
import { SideMark } from "../../ui/sides.tsx";
import { GoalBar } from "../table/race_parts.tsx";

/** Everyone's points, so that a pupil sees what each move scores. */
export function Score({ snapshot: { view, outcome } }: { snapshot: Snapshot }) {
  if (view.sides.length < 2) return null;
  return (
    <section class="lesson-score" aria-label="Score">
      <p class="muted">
        Goal: {view.goal} points
        {view.lastRound && !outcome && <span class="pill waiting">Last round</span>}
      </p>
      <ul>
        {view.sides.map(({ side, name, points, income }, seat) => (
          <li key={side}>
            <SideMark side={side} />
            {seat === 0 ? "You" : name}
            <GoalBar racer={{ id: side, points, due: 0 }} goal={view.goal} name={name} />
            <strong class="figure">{points}</strong>
            <small class="muted">{income > 0 && `+${income} a turn`}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}
