import "./goal_card.css";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { PieceTile } from "../../boards/cube/cell_contents.tsx";
import { singlePress } from "../../boards/single_press.ts";
import { lawsInBrief, orThrow } from "../../engine/engine.ts";
import { text } from "../../settings/setting.ts";
import type { Play } from "../../table/play.ts";
import { hasTeams } from "../../table/seats.ts";
import { pieceName } from "../../ui/piece.tsx";
import { count } from "../../ui/words.ts";

/** The laws whose card this browser has put away, with spaces between. */
const lawsRead = text("cube.laws-read", "");

/** The goal and what scores, in the engine's words and with this game's numbers. */
export function LawsInBrief({ play }: { play: Play }) {
  const { created } = play.table.value;
  const sentences = useMemo(() => orThrow(lawsInBrief(play.engine, created)), [play]);
  const values = Array.from("PNBRQK")
    .map((type) => ({ type, worth: play.parameters.points?.[pieceName(type)] ?? 0 }))
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => a.worth - b.worth);
  const alike = values.length === 6 && values[0]?.worth === values.at(-1)?.worth;
  return (
    <div class="laws-in-brief">
      <ol>
        {sentences.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ol>
      <ul aria-label="What scores">
        {alike ? (
          <li>Any piece: {count(values[0]?.worth ?? 0, "point")}</li>
        ) : (
          values.map(({ type, worth }) => (
            <li key={type} title={pieceName(type)}>
              <PieceTile type={type} side={1} />
              <span class="visually-hidden">{pieceName(type)} </span>
              {worth}
            </li>
          ))
        )}
        {play.live.value.view.core.length > 0 && (
          <li class="core-key">
            <span class="core-swatch" role="img" aria-label="The golden cells" /> Core
          </li>
        )}
      </ul>
    </div>
  );
}

/** On a phone the board above it makes room by its height, which its sentences decide. */
function GoalCard({ play, onDismiss }: { play: Play; onDismiss(): void }) {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const tell = () => style.setProperty("--goal-card", `${card.current?.offsetHeight}px`);
    tell();
    addEventListener("resize", tell);
    return () => removeEventListener("resize", tell);
  }, []);
  return (
    <section ref={card} class="card goal-card" aria-label="How to win">
      <h2>How to win</h2>
      <LawsInBrief play={play} />
      <button
        type="button"
        class="button"
        title="It stays under Help"
        onClick={singlePress(onDismiss)}
      >
        Got it
      </button>
    </section>
  );
}

/** For a player who comes to a game's start under laws that are new to them, until put away. */
export function useGoalCard(play: Play) {
  const { created, seats, steps } = play.table.value;
  const [early] = useState(steps.length < 2 * seats.length);
  const laws = created.rules + (hasTeams(created.sides) ? "+teams" : "");
  const read = lawsRead.value.split(" ").filter(Boolean);
  if (!early || read.includes(laws)) return undefined;
  const dismiss = () => {
    lawsRead.value = [...read, laws].join(" ");
  };
  return <GoalCard play={play} onDismiss={dismiss} />;
}
