import "./result_card.css";
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { type TableRequest, useClient } from "../../client.ts";
import type { GameResult } from "../../net/api.gen.ts";
import type { Outcome, SeatRequest } from "../../net/protocol.gen.ts";
import { OccupantLink } from "../../people/player_link.tsx";
import { RatingShift } from "../../people/rating.tsx";
import { tablePath } from "../../router.ts";
import type { Play } from "../../table/play.ts";
import { hostsExhibition } from "../../table/table_state.ts";
import { Awaiting, useResource } from "../../ui/resource.tsx";
import { ArmyMarks } from "./seat_card.tsx";
import { closedText, headline, ordinal, reasonText, sideName } from "./wording.ts";

/** A table with the same rules, clock and AI seats, from the usual start. */
function sameAgain(play: Play): TableRequest {
  const { created, seats: taken } = play.table.value;
  const seats = taken.flatMap(({ side, occupant }): SeatRequest[] => {
    if (occupant?.kind === "ai") {
      return [{ side, occupant: "ai", level: occupant.level, engine: occupant.engine }];
    }
    return side === play.seat.value?.side ? [{ side, occupant: "me" }] : [];
  });
  const { rules, sides, rounds, clock, listed } = created;
  const cube = play.family === "cube" ? { sides, rounds: rounds || undefined } : {};
  return { rules, clock, listed, seats, ...cube };
}

/** A rematch with the people at the table; against the AI alone, the same game again. */
function Again({ play }: { play: Play }) {
  const client = useClient();
  const { seats, rematch } = play.table.value;
  if (!play.seat.value && !hostsExhibition(play.table.value, client.account.value)) {
    return rematch ? (
      <a class="button primary" href={tablePath(rematch.next)}>
        Watch the rematch
      </a>
    ) : null;
  }
  const alone = seats.filter(({ occupant }) => occupant?.kind === "person").length <= 1;
  const again = () =>
    alone ? client.quickTable(sameAgain(play)) : client.joinTable("table.rematch", play.id);
  const shared = rematch ? "Join the rematch" : "Rematch";
  return (
    <button type="button" class="button primary" disabled={client.creating.value} onClick={again}>
      {alone ? "Play again" : shared}
    </button>
  );
}

function Places({ play, outcome }: { play: Play; outcome: Outcome }) {
  const { created, seats } = play.table.value;
  const result = useResource<GameResult>(created.rated ? `/tables/${play.id}/result` : undefined);
  const cube = play.family === "cube";
  if (!cube && !created.rated) return null;
  const placeOf = (side: number) => outcome.places[side - 1] ?? 0;
  return (
    <>
      <ol>
        {seats
          .toSorted((a, b) => placeOf(a.side) - placeOf(b.side))
          .map(({ side, occupant }) => (
            <li key={side} class={side === play.seat.value?.side ? "own" : ""}>
              {cube && <span class="place">{ordinal(placeOf(side))}</span>}
              <ArmyMarks play={play} side={side} />
              {cube && <strong>{sideName(play, side)}</strong>}
              <span class="who muted">
                <OccupantLink occupant={occupant} />
              </span>
              <RatingShift
                change={result.value?.seats.find((seat) => seat.side === side)?.rating}
              />
              {cube && <span class="points">{play.standing(side)?.points}</span>}
            </li>
          ))}
      </ol>
      {result.failure && <Awaiting of={result} />}
    </>
  );
}

/** The result, the reason and the places, over the board until it is put away. */
export function ResultCard({ play }: { play: Play }) {
  const dismissed = useSignal(false);
  const { outcome, closed, rematch } = play.table.value;
  const reason = outcome ? reasonText(outcome.reason) : closed && closedText(closed);
  if (!reason || dismissed.value || play.reviewing.value || play.analysing.value) return null;
  const dismiss = () => {
    dismissed.value = true;
  };
  return (
    <section class="card result" aria-label="Result">
      <h2>{headline(play)}</h2>
      <p class="muted">{reason}</p>
      {outcome && <Places play={play} outcome={outcome} />}
      {rematch && (
        <p class="rematch" role="status">
          {rematch.by.name} wants a rematch.
        </p>
      )}
      <div class="row">
        <Again play={play} />
        <a class="button" href="/">
          Lobby
        </a>
      </div>
      <button
        type="button"
        class="button quiet icon close"
        aria-label="Hide the result"
        onClick={dismiss}
      >
        <X />
      </button>
    </section>
  );
}
