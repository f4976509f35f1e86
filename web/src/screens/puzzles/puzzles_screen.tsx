import "./puzzles.css";
import { CalendarCheck, CalendarDays, Flame, History, Play } from "lucide-preact";
import { PlaceLink } from "../../frame/place_link.tsx";
import type { PuzzleOverview, PuzzleProgress, PuzzleThemes } from "../../net/api.gen.ts";
import { Figures } from "../../ui/figures.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Awaiting, useResource } from "../../ui/resource.tsx";
import { count } from "../../ui/words.ts";
import { GAME_NAMES, OWN_THEME, puzzlePath, useOverview } from "./address.ts";
import { themeName } from "./themes.ts";

const BLURBS = {
  cube: "From one capture on a near-empty board to the crowded race.",
  chess: "Mates and tactics, at your level.",
};

function Streak({ days, best, today }: PuzzleOverview["streak"]) {
  const todo = days > 0 ? "Solve one today to keep it." : "Solve one at the first try to begin.";
  return (
    <p class="card streak-card">
      <span class="badge large">
        <Flame />
      </span>
      <span>
        <strong>{days > 0 ? `A streak of ${count(days, "day")}` : "No streak yet"}</strong>{" "}
        <small class="muted">
          {today ? "Today is done." : todo} {best > days && `Your best is ${count(best, "day")}.`}
        </small>
      </span>
    </p>
  );
}

function GamePanel({ own, themes }: { own: PuzzleProgress; themes: PuzzleThemes["themes"] }) {
  const { game, daily, daily_solved: solved } = own;
  const dailyText = solved ? "Solved. A new one tomorrow" : "Missed. A new one tomorrow";
  return (
    <Panel title={GAME_NAMES[game]} text={BLURBS[game]}>
      <Figures
        figures={[
          ["Rating", `${own.rating}${own.provisional ? "?" : ""}`],
          ["Solved", `${own.solved} of ${own.attempts}`],
          ["In a row", String(own.run)],
        ]}
      />
      <a class="button primary large" href={puzzlePath({ game })}>
        <Play /> Solve at your level
      </a>
      <div class="tiles">
        {daily && (
          <PlaceLink
            class="card"
            place={{
              path: puzzlePath({ id: daily }),
              label: "Daily puzzle",
              text: solved === null ? "The same for everyone today" : dailyText,
              Icon: solved === null ? CalendarDays : CalendarCheck,
            }}
          />
        )}
        <PlaceLink
          class="card"
          place={{
            path: puzzlePath({ game, theme: OWN_THEME }),
            label: themeName(OWN_THEME),
            text: "Moves that you missed",
            Icon: History,
          }}
        />
      </div>
      <h3>Themes</h3>
      <ul class="row themes">
        {themes
          .filter((each) => each.game === game)
          .map(({ theme, puzzles }) => (
            <li key={theme}>
              <a class="button" href={puzzlePath({ game, theme })}>
                {themeName(theme)} <small>{puzzles.toLocaleString()}</small>
              </a>
            </li>
          ))}
      </ul>
    </Panel>
  );
}

export function PuzzlesScreen() {
  const overview = useOverview();
  const themes = useResource<PuzzleThemes>("/puzzles/themes").value?.themes ?? [];
  return (
    <main class="page puzzles">
      <PageHead title="Puzzles" text="Each has one clearly best answer. Any mate counts too." />
      {overview.value ? (
        <div class="stack">
          <Streak {...overview.value.streak} />
          <div class="tiles both-games">
            {overview.value.games.map((own) => (
              <GamePanel key={own.game} own={own} themes={themes} />
            ))}
          </div>
        </div>
      ) : (
        <Awaiting of={overview} />
      )}
    </main>
  );
}
