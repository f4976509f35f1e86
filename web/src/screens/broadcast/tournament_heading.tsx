import { useClient } from "../../client.ts";
import type { Tournament } from "../../net/protocol.gen.ts";
import { formatClock } from "../../table/clock.ts";
import { statusText, termsText } from "../../tournament/wording.ts";
import { useTimeUntil } from "../../ui/countdown.tsx";
import type { Shown } from "./use_delayed.ts";
import { delayText } from "./wording.ts";

function nextEvent(tournament: Tournament): [string, number | null | undefined] {
  const { status, settings, next_round_at, ends_at } = tournament;
  if (status === "waiting") return ["Starts in", settings.starts_at];
  if (status !== "playing" || tournament.paused || tournament.closing) return ["", null];
  return next_round_at ? ["Next round in", next_round_at] : ["Ends in", ends_at];
}

function TimeUntil({ label, moment }: { label: string; moment: number }) {
  // Whole seconds, so that it shows no tenths.
  const seconds = Math.ceil(useTimeUntil(moment) / 1000);
  if (seconds === 0) return null;
  return (
    <p class="time-until">
      {label}{" "}
      <b class="figure" role="timer">
        {formatClock(1000 * seconds).replace(/\.0$/, "")}
      </b>
    </p>
  );
}

/** The tournament's name and terms, where it stands, and the time to what comes next. */
export function TournamentHeading({
  tournament,
  moment,
  withheld,
}: Omit<Shown, "early"> & { withheld: boolean }) {
  const { settings, status } = tournament;
  const terms = termsText(settings, useClient().rulesTitle(settings.rules));
  const [label, time] = nextEvent(tournament);
  const stage = status === "waiting" ? !time && "Starting soon" : statusText(tournament);
  return (
    <header class="tournament-heading">
      <div>
        <h1>{settings.name}</h1>
        <p class="muted">
          {terms}
          {settings.delay_s > 0 && ` · ${delayText(1000 * settings.delay_s)}`}
        </p>
      </div>
      {time && !withheld && <TimeUntil label={label} moment={moment(time)} />}
      {stage && !withheld && <p class="stage-name">{stage}</p>}
    </header>
  );
}
