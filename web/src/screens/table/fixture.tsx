import { Trophy } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { Fixture } from "../../net/protocol.gen.ts";
import { tournamentPath } from "../../router.ts";
import type { Play } from "../../table/play.ts";
import { useTournament } from "../../tournament/use_tournament.ts";
import { durationText, roundName } from "../../tournament/wording.ts";
import { Countdown } from "../../ui/countdown.tsx";
import { ordinal } from "./wording.ts";

/** Less than an arena's usual rest, so that its players see the standings between games. */
const RETURN_MS = 6000;

/** The tournament that a table is part of, and the viewer's place in it. */
export function FixtureLine({ play, fixture }: { play: Play; fixture: Fixture }) {
  const { id, name, round, final, board, delay_ms } = fixture;
  const standing = useTournament(id, 0).you.value?.standing;
  const facts = [
    round > 0 && roundName(fixture, round),
    standing?.place && standing.recent.length > 0
      ? `${ordinal(standing.place)} overall`
      : round > 0 && !final && `Board ${board}`,
    delay_ms > 0 && play.spectating.value && `Shown ${durationText(delay_ms / 1000)} late`,
  ].filter(Boolean);
  return (
    <p class="fixture muted">
      <Trophy />
      <a href={tournamentPath(id)}>{name}</a>
      <span>{facts.join(" · ")}</span>
    </p>
  );
}

function Returning({ play, to, stay }: { play: Play; to: string; stay(): void }) {
  const { router } = useClient();
  const [at] = useState(() => performance.now() + RETURN_MS);
  const studying =
    play.reviewing.value || play.analysing.value || play.reviewFor.value !== undefined;
  useEffect(() => {
    if (studying) return stay();
    const timer = setTimeout(() => router.go(to), at - performance.now());
    addEventListener("input", stay);
    return () => {
      clearTimeout(timer);
      removeEventListener("input", stay);
    };
  }, [studying]);
  return (
    <div class="call-banner">
      <span>
        <span role="status">Back to the standings</span> in <Countdown to={at} />
      </span>
      <button type="button" class="button" onClick={stay}>
        Stay here
      </button>
    </div>
  );
}

/** Leads a player on from a game whose end they have seen, unless they look into it or write. */
export function ReturnToStandings({ play, fixture }: { play: Play; fixture: Fixture }) {
  const over = play.table.value.status !== "playing";
  const [staying, setStaying] = useState(over);
  if (!over || staying || !play.seat.value) return null;
  return <Returning play={play} to={tournamentPath(fixture.id)} stay={() => setStaying(true)} />;
}
