import "./game_card.css";
import { useClient } from "../../client.ts";
import type { TournamentGame, TournamentSeat } from "../../net/protocol.gen.ts";
import { tablePath } from "../../router.ts";
import { teamsOf } from "../../table/seats.ts";
import { useOwnTurn, YourMove } from "../../table/your_move.tsx";
import { boardName, UNPLAYED_NOTES } from "../../tournament/wording.ts";
import { armyName, occupantName, SideMark } from "../../ui/sides.tsx";
import { ordinal } from "../table/wording.ts";
import { PlayerButton, Score } from "./result_parts.tsx";
import { Ruling } from "./ruling.tsx";
import type { View } from "./view.ts";

const NOTES: Partial<Record<TournamentGame["status"], string>> = {
  opening: "Starting",
  playing: "Playing",
  ...UNPLAYED_NOTES,
};

/** By place once there are places, and with allies together. Two seats keep their order. */
function inOrder({ seats, sides }: TournamentGame): TournamentSeat[] {
  if (seats.length <= 2) return seats;
  const team = ({ side }: TournamentSeat) =>
    teamsOf(sides).findIndex((each) => each.includes(side));
  const rank = ({ place }: TournamentSeat) => place || seats.length + 1;
  return seats.toSorted((a, b) => rank(a) - rank(b) || team(a) - team(b));
}

interface Props extends View {
  game: TournamentGame;
  /** The entrant whose seat stands out. */
  marked: number | undefined;
  withRound?: boolean;
}

export function GameCard({ game, marked, withRound, ...view }: Props) {
  const { tournament, you } = view;
  const { settings } = tournament;
  const family = useClient().familyOf(settings.rules);
  const board = boardName(tournament, game);
  const title =
    withRound && game.round > 0 && board !== "Final" ? `Round ${game.round} · ${board}` : board;
  const live = game.status === "playing";
  const note = NOTES[game.status];
  const turn = useOwnTurn(game.table ?? "");
  return (
    <li class="pairing" aria-label={title}>
      <header>
        <h3>{title}</h3>
        {turn ? (
          <YourMove turn={turn} />
        ) : (
          note && <span class={`pill ${game.status}`}>{note}</span>
        )}
        {game.ruled && (
          <span class="pill waiting" title="The organiser set this result">
            Ruled
          </span>
        )}
        {game.table && <a href={tablePath(game.table)}>{live ? "Watch" : "Replay"}</a>}
      </header>
      <ul>
        {inOrder(game).map(({ side, player, occupant, place, score, no_show }) => (
          <li key={side} class={player === marked ? "own" : ""}>
            {side > 0 && (
              <>
                <SideMark side={side} family={family} />
                <span class="visually-hidden">{armyName(side, family)}: </span>
              </>
            )}
            {player && occupant.kind === "person" ? (
              <PlayerButton standing={{ player, account: occupant.account }} />
            ) : (
              <span class="entrant muted">{occupantName(occupant)}</span>
            )}
            {!player && <span class="pill">No prize</span>}
            {no_show && <span class="pill">No-show</span>}
            <span class="outcome">
              {game.seats.length > 2 && !!place && <span class="muted">{ordinal(place)}</span>}
              {score !== null && player && <Score score={score} settings={settings} />}
            </span>
          </li>
        ))}
      </ul>
      {you.organiser && game.status !== "bye" && game.status !== "opening" && (
        <Ruling key={live} game={game} {...view} />
      )}
    </li>
  );
}
