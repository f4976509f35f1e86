import "./race_parts.css";
import { signed } from "../../boards/cube/words.ts";
import type { Racer } from "../../table/race.ts";
import { toneOf } from "../../ui/sides.tsx";
import { ordinal } from "./wording.ts";

/** A dash while all are level. */
export function Rank({ racer, race }: { racer: Racer; race: readonly Racer[] }) {
  if (race.length < 2) return null;
  const level = race.every(({ place }) => place === 1);
  return (
    <span
      class={`rank figure ${racer.place === 1 && !level ? "first" : ""}`}
      role="img"
      aria-label={level ? "Level" : ordinal(racer.place)}
    >
      {level ? "–" : racer.place}
    </span>
  );
}

/** Its points, and what it scores in this round: faint for as long as none of that is in hand. */
export function Score({ racer: { points, scored, due } }: { racer: Racer }) {
  const words = [
    scored !== 0 && `${signed(scored)} in this round`,
    due !== 0 && `${signed(due)} to come in this round, as its pieces stand`,
  ];
  const told = words.filter(Boolean).join(", and ");
  return (
    <span class="race-score figure">
      <span class="points">
        {points}
        <span class="visually-hidden">{points === 1 ? " pt" : " pts"}</span>
      </span>
      {told && (
        <span
          class={`this-round ${scored > 0 ? "gain" : ""}`}
          role="img"
          aria-label={told}
          title={told}
        >
          {signed(scored + due)}
        </span>
      )}
    </span>
  );
}

interface BarProps {
  racer: Pick<Racer, "id" | "points" | "due">;
  goal: number;
  name: string;
}

export function GoalBar({ racer, goal, name }: BarProps) {
  if (goal === 0) return null;
  const share = (points: number) => `${Math.min(100, (100 * points) / goal)}%`;
  return (
    <span
      class={`goal-bar tone-${toneOf(racer.id)}`}
      role="progressbar"
      aria-label={`${name}, on the way to the goal`}
      aria-valuemax={goal}
      aria-valuenow={Math.min(goal, racer.points)}
      aria-valuetext={`${racer.points} of ${goal} points`}
    >
      <span class="due" style={{ width: share(racer.points + racer.due) }} />
      <span style={{ width: share(racer.points) }} />
    </span>
  );
}
