import "./status_line.css";
import { Eye } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Play } from "../../table/play.ts";
import { headline, rulesTitle, termsText } from "./wording.ts";

function progress(play: Play): string {
  const { rounds } = play.table.value.created;
  const { round } = play.shown.value.view;
  if (play.family === "chess") return play.local ? "Local game" : termsText(play);
  return rounds > 0 ? `Round ${Math.min(round, rounds)} of ${rounds}` : `Round ${round}`;
}

function role(play: Play): string {
  if (play.table.value.status !== "playing" || play.playing.value) return "";
  return play.seat.value ? " · You are out, and watching" : " · Watching";
}

/** Whose turn it is, and in what game. */
export function StatusLine({ play }: { play: Play }) {
  const { created, watchers } = play.table.value;
  const title = useMemo(() => rulesTitle(play.engine, created), [created]);
  return (
    <div class={`status-line ${play.myTurn.value ? "own-turn" : ""}`}>
      <h1>{headline(play)}</h1>
      <p class="muted">
        {title} · {progress(play)}
        {role(play)} {created.rated && <span class="pill waiting">Rated</span>}{" "}
        {!!watchers && (
          <span class="pill watchers">
            <Eye /> {watchers} watching
          </span>
        )}
      </p>
    </div>
  );
}
