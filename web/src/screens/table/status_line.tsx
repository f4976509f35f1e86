import "./status_line.css";
import { Eye } from "lucide-preact";
import { useClient } from "../../client.ts";
import type { Play } from "../../table/play.ts";
import { useTitle } from "../../ui/title.ts";
import { headline, termsText } from "./wording.ts";

function progress(play: Play): string {
  const { rounds } = play.table.value.created;
  const { round } = play.shown.value.view;
  if (play.family === "chess") return termsText(play);
  return rounds > 0 ? `Round ${Math.min(round, rounds)} of ${rounds}` : `Round ${round}`;
}

function role(play: Play): string {
  if (play.table.value.status !== "playing" || play.playing.value) return "";
  return play.seat.value ? " · You are out, and watching" : " · Watching";
}

/** Whose turn it is, on the page and in the tab's title. */
export function StatusLine({ play }: { play: Play }) {
  const { created, watchers } = play.table.value;
  const title = useClient().rulesTitle(created.rules);
  const text = headline(play);
  useTitle(play.myTurn.value ? `● ${text}` : text);
  return (
    <div class={`status-line ${play.myTurn.value ? "own-turn" : ""}`}>
      <h1 aria-live="polite">{text}</h1>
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
