import type { PlayerPath } from "../../net/api.gen.ts";
import type { Standing } from "../../net/protocol.gen.ts";
import { formatCountdown } from "../../table/clock.ts";
import { pointsPhrase } from "../../tournament/wording.ts";
import { useTimeUntil } from "../../ui/countdown.tsx";
import { ordinal } from "../table/wording.ts";
import { EntrantButtons, Entry } from "./entry.tsx";
import { NextInSeries } from "./series.tsx";
import { usePart, type View } from "./view.ts";
import { isOver, outlookOf, ownText } from "./wording.ts";

function Outlook({ tournament, feed }: View) {
  const { text, countdown } = outlookOf(tournament);
  const left = useTimeUntil(countdown ? feed.moment(countdown.at) : 0);
  return (
    <h2 class="sentence">
      {countdown && left > 0 ? (
        <>
          {countdown.before} <span class="figure">{formatCountdown(left)}</span>
        </>
      ) : (
        text
      )}
    </h2>
  );
}

function OwnPart({ standing, ...view }: View & { standing: Standing }) {
  const { tournament } = view;
  const { round, status, settings, players } = tournament;
  // Only rounds have byes, and the tournament's own list of tables may stop short of ours.
  const idle = status === "playing" && round > 0 && !standing.table;
  const path = usePart<PlayerPath>(view, idle ? `/players/${standing.player}` : undefined, round);
  const { place, points, recent } = standing;
  return (
    <div role="status">
      <p>{ownText(tournament, standing, path.value?.games)}</p>
      {place && recent.length > 0 && (
        <p class="muted">
          {isOver(tournament) ? "You finished" : "You are"} <strong>{ordinal(place)}</strong> of{" "}
          {players}, with {pointsPhrase(points, settings)}.
        </p>
      )}
    </div>
  );
}

/** What happens next, and what the viewer can do about it. */
export function NowCard(view: View) {
  const { tournament, you } = view;
  const { standing } = you;
  const over = isOver(tournament);
  const called =
    standing && !over && (standing.table || ["paused", "no-show"].includes(standing.status));
  return (
    <section class={`card now ${called ? "called" : ""}`} aria-label="Now">
      <div>
        <Outlook {...view} />
        {standing && <OwnPart standing={standing} {...view} />}
      </div>
      {!over && (standing ? <EntrantButtons standing={standing} {...view} /> : <Entry {...view} />)}
      {over && tournament.settings.repeat && <NextInSeries id={tournament.id} />}
    </section>
  );
}
