import "./points_graph.css";
import { useMemo } from "preact/hooks";
import type { Play } from "../../table/play.ts";
import { teamsIn } from "../../table/race.ts";
import { LineGraph, type Series } from "../../ui/graph.tsx";
import { SideMark, toneOf } from "../../ui/sides.tsx";
import { racerName } from "./wording.ts";

/** A line for each team, or for each side that plays for itself. */
function pointSeries(play: Play): (Series & { sides: number[] })[] {
  const { view } = play.live.value;
  const points = [play.replay.startPoints, ...play.record.value.map((step) => step.points)];
  return teamsIn(view).map((members) => {
    const seat = view.sides.findIndex((standing) => members.includes(standing));
    const sides = members.map(({ side }) => side);
    const [first = 1] = sides;
    const tone = toneOf(first);
    return {
      name: racerName(play, members),
      values: points.map((each) => each[seat]),
      color: `var(--${tone}-mark, var(--${tone}))`,
      mark: <SideMark side={first} />,
      sides,
    };
  });
}

function Graph({ play }: { play: Play }) {
  const record = play.record.value;
  const series = useMemo(() => pointSeries(play), [record]);
  const { goal } = play.live.value.view;
  const lines = useMemo(() => {
    const values = Array.from({ length: record.length + 1 }, () => goal);
    return goal > 0 ? [...series, { name: "Goal", values, color: "var(--muted)" }] : series;
  }, [series]);
  const at = play.at.value;
  const describe = (steps: number) => {
    const round = record[steps - 1]?.round;
    const points = series.map(({ name, values }) => `${name} ${values[steps]}`).join(", ");
    return `${round ? `Round ${round}` : "Start"}: ${points}`;
  };
  return (
    <figure class={`card points-graph ${goal > 0 ? "with-goal" : ""}`}>
      <figcaption>
        <strong>Points</strong>
        {series.map(({ name, sides, values }) => (
          <span key={name} class="figure" title={name} aria-hidden="true">
            {sides.map((side) => (
              <SideMark key={side} side={side} />
            ))}{" "}
            {values[at]}
          </span>
        ))}
        {goal > 0 && <small class="goal-key muted">Goal {goal}</small>}
      </figcaption>
      <LineGraph
        label="Points through the game"
        series={lines}
        at={at}
        onSeek={(steps) => play.review(steps)}
        describe={describe}
      />
    </figure>
  );
}

/** Each side's points over a finished cube game. A press on it shows that moment. */
export function PointsGraph({ play }: { play: Play }) {
  const { status, steps } = play.table.value;
  return status === "playing" || steps.length < 2 ? null : <Graph play={play} />;
}
