import "./table_notices.css";
import { networkIsLate } from "../../engine/networks.ts";
import type { Play } from "../../table/play.ts";
import { isCompetitive } from "../../table/table.ts";
import { Countdown, useTimeUntil } from "../../ui/countdown.tsx";
import { AiFailure } from "./local_controls.tsx";
import { OfferNotice } from "./offers.tsx";
import { sideName } from "./wording.ts";

function Resuming({ at }: { at: number }) {
  if (useTimeUntil(at) === 0) return null;
  return (
    <li>
      <span>
        The server is back. The clock runs again in <Countdown to={at} />
      </span>
    </li>
  );
}

/** What is pending at a table: offers, and the timers that are no side's clock. */
export function TableNotices({ play }: { play: Play }) {
  const {
    created,
    status,
    turn,
    offers,
    absent,
    rejected,
    hinted,
    receivedAt,
    clockStartsInMs,
    firstMoveMs,
  } = play.table.value;
  if (status !== "playing") return null;
  const own = play.seat.value?.side;
  const name = sideName(play, turn ?? 0);
  const abort = `Aborted unless ${turn === own ? "you move" : `${name} moves`}`;
  const forfeit = turn === own ? "You forfeit unless you move" : `${name} forfeits without a move`;
  return (
    <ul class="table-notices" aria-label="Notices">
      {play.localSession && <AiFailure session={play.localSession} />}
      {play.local && networkIsLate.value && (
        <li>
          <span role="status">Downloading the AI’s network…</span>
        </li>
      )}
      {offers.map((standing) => (
        <OfferNotice key={standing.offer} play={play} standing={standing} />
      ))}
      {rejected && rejected.side !== own && (
        <li>{sideName(play, rejected.side)} called the offer off.</li>
      )}
      {hinted !== undefined && hinted !== own && (
        <li>{sideName(play, hinted)} had a hint for this move.</li>
      )}
      {firstMoveMs !== undefined && (
        <li class={turn === own ? "urgent" : ""}>
          <span>
            {created.tournament ? forfeit : abort} in <Countdown to={receivedAt + firstMoveMs} />
          </span>
        </li>
      )}
      {clockStartsInMs > 0 && firstMoveMs === undefined && (
        <Resuming at={receivedAt + clockStartsInMs} />
      )}
      {absent.map(
        ({ side, grace_ms }) =>
          grace_ms !== undefined && (
            <li key={side}>
              <span>
                {sideName(play, side)} is away, and{" "}
                {isCompetitive(created) ? "forfeits" : "the AI stands in"} in{" "}
                <Countdown to={receivedAt + grace_ms} />
              </span>
            </li>
          ),
      )}
    </ul>
  );
}
