import { type TableRequest, useClient } from "../../client.ts";
import type { SeatRequest } from "../../net/protocol.gen.ts";
import { tablePath, tournamentPath } from "../../router.ts";
import { type LocalGame, newLocalGame } from "../../table/local_game.ts";
import type { Play } from "../../table/play.ts";
import { keyOf } from "../../ui/rules_title.ts";
import { FULL_GAME, isFirstGame } from "../home/first_game.ts";
import { QuickStart } from "../home/quick_start.tsx";
import { beginGame } from "../local/begin_game.ts";
import { ownSide } from "./wording.ts";

/** A table with the same rules, clock, AI seats and start, unless that was drawn by lot. */
function sameAgain(play: Play): TableRequest {
  const { created, seats: taken } = play.table.value;
  const seats = taken.flatMap(({ side, occupant }): SeatRequest[] => {
    if (occupant?.kind === "ai") {
      return [{ side, occupant: "ai", level: occupant.level, engine: occupant.engine }];
    }
    return side === play.seat.value?.side ? [{ side, occupant: "me" }] : [];
  });
  const { rules, sides, rounds, goal, clock, listed } = created;
  const position = created.drawn ? undefined : created.position;
  const cube = play.family === "cube" ? { sides, goal, rounds: rounds || undefined } : {};
  return { rules, position, clock, listed, seats, ...cube };
}

/** A rematch with the people at the table; against the AI alone, the same game again. */
function Again({ play, tone }: { play: Play; tone: string }) {
  const client = useClient();
  const { created, seats, rematch } = play.table.value;
  const exhibition = seats.every(({ occupant }) => occupant?.kind === "ai");
  if (!play.seat.value && !(exhibition && created.host.id === client.account.value)) {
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
    <button type="button" class={`button ${tone}`} disabled={client.creating.value} onClick={again}>
      {alone ? "Play again" : shared}
    </button>
  );
}

/** From the same position. Where two different players sat, they can also change places. */
function AgainLocally({ game: { setup, seats }, tone }: { game: LocalGame; tone: string }) {
  const { router } = useClient();
  const begin = (seated: LocalGame["seats"]) => () =>
    beginGame(router, newLocalGame(setup, seated));
  return (
    <>
      <button type="button" class={`button ${tone}`} onClick={begin(seats)}>
        Rematch
      </button>
      {seats.length === 2 && seats[0] !== seats[1] && (
        <button type="button" class="button" onClick={begin(seats.toReversed())}>
          Swap sides
        </button>
      )}
    </>
  );
}

function wayOn(play: Play): [label: string, path: string] {
  if (play.localSession) return ["New game", "/local"];
  const { created, seats } = play.table.value;
  const rivals = seats.filter((seat) => seat !== play.seat.value);
  const alone = rivals.length > 0 && rivals.every(({ occupant }) => occupant?.kind === "ai");
  return play.seat.value && alone
    ? ["Ladder", `/ladder?rules=${keyOf(created.rules)}`]
    : ["Lobby", "/lobby"];
}

/** The ways on from a game that is over. After a first game, the full one leads. */
export function PlayAgain({ play }: { play: Play }) {
  const { localSession } = play;
  const fixture = play.table.value.created.tournament;
  if (fixture) {
    return (
      <a class="button primary" href={tournamentPath(fixture.id)}>
        Standings
      </a>
    );
  }
  const graduates = ownSide(play) !== undefined && isFirstGame(play.table.value.created);
  const [label, onward] = wayOn(play);
  const tone = graduates ? "" : "primary";
  return (
    <>
      {graduates && (
        <QuickStart class="button primary" game={FULL_GAME}>
          Play the full game
        </QuickStart>
      )}
      {localSession ? (
        <AgainLocally game={localSession.game} tone={tone} />
      ) : (
        <Again play={play} tone={tone} />
      )}
      {!graduates && (
        <a class="button" href={onward}>
          {label}
        </a>
      )}
    </>
  );
}
