import { useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { Family, Profile, RatingHistory, RatingSeries } from "../../net/api.gen.ts";
import { RatingFigure } from "../../people/rating.tsx";
import { LineGraph } from "../../ui/graph.tsx";
import { Panel } from "../../ui/panel.tsx";
import { useResource } from "../../ui/resource.tsx";
import { capitalised } from "../../ui/sides.tsx";
import { count, formatDate } from "../../ui/words.ts";
import { GAME_NAMES } from "../puzzles/address.ts";

/** So that a few points up or down do not look like a climb or a fall. */
const LEAST_SPAN = 100;

function Course({ name, points }: { name: string; points: RatingSeries["points"] }) {
  const [at, setAt] = useState(points.length - 1);
  const values = points.map(({ rating }) => rating);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = Math.max(0, LEAST_SPAN - (most - least)) / 2;
  const describe = (index: number) => `${values[index]} on ${formatDate(points[index]?.at ?? 0)}`;
  return (
    <>
      <LineGraph
        label={`${name} over time`}
        series={[{ name, values, color: "var(--accent)" }]}
        range={[least - margin, most + margin]}
        {...{ at, describe }}
        onSeek={setAt}
      />
      <span class="muted">
        {describe(at)} · lowest {least}, highest {most}
      </span>
    </>
  );
}

/** Each rating that the player has, from games between people, the ladder and puzzles. */
export function Ratings({ profile: { account, ratings } }: { profile: Profile }) {
  const client = useClient();
  const history = useResource<RatingHistory>(`/players/${account.id}/ratings`).value?.series ?? [];
  const rated = ratings.map((own) => {
    const series = history.find(({ rules, kind }) => rules === own.rules && kind === own.speed);
    return { rules: own.rules, kind: own.speed as string, points: series?.points ?? [], own };
  });
  const others = history.filter(({ kind }) => kind === "ladder" || kind === "puzzles");
  const all = [...rated, ...others.map((series) => ({ ...series, own: undefined }))];
  const none = account.guest ? "Guests have no ratings." : "No rated games yet.";
  return (
    <Panel title="Ratings">
      {all.length === 0 && <p class="muted">{none}</p>}
      {all.length > 0 && (
        <ul class="tiles">
          {all.map(({ rules, kind, points, own }) => {
            const game =
              kind === "puzzles" ? GAME_NAMES[rules as Family] : client.rulesTitle(rules);
            const name = `${game} · ${capitalised(kind)}`;
            return (
              <li key={rules + kind} class="rating">
                <strong>{name}</strong>
                <RatingFigure
                  rating={own?.rating ?? points.at(-1)?.rating ?? 0}
                  provisional={own?.provisional ?? false}
                />
                {own && (
                  <span class="muted">
                    ±{own.deviation} · {count(own.games, "game")}
                  </span>
                )}
                {points.length > 1 && <Course key={points.length} name={name} points={points} />}
              </li>
            );
          })}
        </ul>
      )}
    </Panel>
  );
}
