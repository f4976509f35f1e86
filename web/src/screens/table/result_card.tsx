import "./result_card.css";
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { type TableRequest, useClient } from "../../client.ts";
import type { SeatRequest } from "../../net/protocol.gen.ts";
import type { Play } from "../../table/play.ts";
import { occupantName } from "../../ui/sides.tsx";
import { ArmyMarks } from "./seat_card.tsx";
import { ordinal, reasonText, sideName, verdict } from "./wording.ts";

/** A table with the same rules, clock and AI seats, from the usual start. */
function sameAgain(play: Play): TableRequest {
  const { created, seats: taken } = play.table.value;
  const seats = taken.flatMap(({ side, occupant }): SeatRequest[] => {
    if (occupant?.kind === "ai") return [{ side, occupant: "ai", level: occupant.level }];
    return side === play.seat.value?.side ? [{ side, occupant: "me" }] : [];
  });
  const { rules, sides, rounds, clock, listed } = created;
  const cube = play.family === "cube" ? { sides, rounds: rounds || undefined } : {};
  return { rules, clock, listed, seats, ...cube };
}

/** The result, the reason and the places, over the board until it is put away. */
export function ResultCard({ play }: { play: Play }) {
  const client = useClient();
  const dismissed = useSignal(false);
  const { outcome, seats } = play.table.value;
  if (!outcome || dismissed.value || play.reviewing.value) return null;
  const placeOf = (side: number) => outcome.places[side - 1] ?? 0;
  const dismiss = () => {
    dismissed.value = true;
  };
  return (
    <section class="card result" aria-label="Result">
      <h2>{verdict(play, outcome)}</h2>
      <p class="muted">{reasonText(outcome.reason)}</p>
      {play.family === "cube" && (
        <ol>
          {seats
            .toSorted((a, b) => placeOf(a.side) - placeOf(b.side))
            .map(({ side, occupant }) => (
              <li key={side} class={side === play.seat.value?.side ? "own" : ""}>
                <span class="place">{ordinal(placeOf(side))}</span>
                <ArmyMarks play={play} side={side} />
                <strong>{sideName(play, side)}</strong>
                <span class="who muted">{occupantName(occupant)}</span>
                <span class="points">{play.standing(side)?.points}</span>
              </li>
            ))}
        </ol>
      )}
      <div class="row">
        {play.seat.value && (
          <button
            type="button"
            class="button primary"
            disabled={client.creating.value}
            onClick={() => client.quickTable(sameAgain(play))}
          >
            Play again
          </button>
        )}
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
