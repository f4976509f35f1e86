import "./status_line.css";
import { useClient } from "../../client.ts";
import type { Play } from "../../table/play.ts";
import { useTitle } from "../../ui/title.ts";
import { sideName, termsText, verdict } from "./wording.ts";

function headline(play: Play): string {
  const { outcome } = play.table.value;
  if (outcome) return verdict(play, outcome);
  const who = play.myTurn.value ? "Your turn" : `${sideName(play, play.live.value.turn)} to move`;
  return play.inCheck.value ? `${who}, in check` : who;
}

function progress(play: Play): string {
  const { rounds } = play.table.value.created;
  const { round } = play.shown.value.view;
  if (play.family === "chess") return termsText(play);
  return rounds > 0 ? `Round ${Math.min(round, rounds)} of ${rounds}` : `Round ${round}`;
}

function role(play: Play): string {
  if (play.table.value.outcome || play.playing.value) return "";
  return play.seat.value ? " · You are out, and watching" : " · Watching";
}

/** Whose turn it is, on the page and in the tab's title. */
export function StatusLine({ play }: { play: Play }) {
  const { rules } = play.table.value.created;
  const title = useClient().rules(rules)?.title ?? rules;
  const text = headline(play);
  useTitle(play.myTurn.value ? `● ${text}` : text);
  return (
    <div class={`status-line ${play.myTurn.value ? "own-turn" : ""}`}>
      <h1 aria-live="polite">{text}</h1>
      <p class="muted">
        {title} · {progress(play)}
        {role(play)}
      </p>
    </div>
  );
}
