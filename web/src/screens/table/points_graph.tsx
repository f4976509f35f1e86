import "./points_graph.css";
import { useMemo } from "preact/hooks";
import type { Play } from "../../table/play.ts";
import { LineGraph, type Series } from "../../ui/graph.tsx";
import { SideMark, toneOf } from "../../ui/sides.tsx";

function pointSeries(play: Play): (Series & { side: number })[] {
  const record = play.record.value;
  return play.replay.after([]).view.sides.map(({ side, name, points }, seat) => ({
    side,
    name,
    values: [points, ...record.map((step) => step.points[seat])],
    color: `var(--${toneOf(side)}-mark, var(--${toneOf(side)}))`,
    mark: <SideMark side={side} />,
  }));
}

function Graph({ play }: { play: Play }) {
  const record = play.record.value;
  const series = useMemo(() => pointSeries(play), [record]);
  const at = play.at.value;
  const describe = (steps: number) => {
    const round = record[steps - 1]?.round;
    const points = series.map(({ name, values }) => `${name} ${values[steps]}`).join(", ");
    return `${round ? `Round ${round}` : "Start"}: ${points}`;
  };
  return (
    <figure class="card points-graph">
      <figcaption>
        <strong>Points</strong>
        {series.map(({ side, name, values }) => (
          <span key={side} class="figure" title={name} aria-hidden="true">
            <SideMark side={side} /> {values[at]}
          </span>
        ))}
      </figcaption>
      <LineGraph
        label="Points through the game"
        series={series}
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
