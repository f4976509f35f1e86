import { Download, Play } from "lucide-preact";
import { useClient } from "../../client.ts";
import type { GamePage, GameResult } from "../../net/api.gen.ts";
import { API } from "../../net/api.ts";
import { OccupantLink } from "../../people/player_link.tsx";
import { RatingShift } from "../../people/rating.tsx";
import { playerPath, tablePath } from "../../router.ts";
import { formatTimeControl } from "../../table/clock.ts";
import { Panel } from "../../ui/panel.tsx";
import { Rows, useResource } from "../../ui/resource.tsx";
import { strengthOf } from "../../ui/sides.tsx";
import { formatDate } from "../../ui/words.ts";
import { reasonText } from "../table/wording.ts";
import { filterQuery, GameFilters } from "./game_filters.tsx";
import { outcomeOf, teamsFor } from "./game_result.ts";

/** People by name. The AI is named only where it is alone, and else counted. */
function Names({ seats }: { seats: GameResult["seats"] }) {
  const named =
    seats.length > 1 ? seats.filter(({ occupant }) => occupant.kind === "person") : seats;
  const ai = seats.length - named.length;
  return (
    <>
      {named.map(({ side, occupant }, index) => (
        <span key={side}>
          {index > 0 && ", "}
          <OccupantLink occupant={occupant} />
        </span>
      ))}
      {ai > 0 && `${named.length > 0 ? " and " : ""}${ai} AI (${strengthOf(seats)})`}
    </>
  );
}

function GameRow({ game, player }: { game: GameResult; player: string }) {
  const { own, allies, rivals } = teamsFor(game.seats, player);
  const [outcome, tone] = outcomeOf(own?.place ?? 0, rivals);
  const facts = [
    formatTimeControl(game.clock),
    reasonText(game.reason),
    formatDate(game.finished_at),
  ];
  return (
    <li>
      <span class={`outcome ${tone}`}>{outcome}</span>
      <span class="what">
        <span>
          {useClient().rulesTitle(game.rules)}
          {allies.length > 0 && " with "}
          <Names seats={allies} />
          {rivals.length > 0 && " against "}
          <Names seats={rivals} />
        </span>
        <span class="muted">{facts.join(" · ")}</span>
      </span>
      <RatingShift change={own?.rating} />
      <a class="button" href={tablePath(game.table)} aria-label="Replay">
        <Play /> <span class="wide-only">Replay</span>
      </a>
    </li>
  );
}

function unlistedText(games: number): string {
  const subject =
    games === 1 ? "1 game at an unlisted table is" : `${games} games at unlisted tables are`;
  return `${subject} shown only to those who played.`;
}

/** A page of a player's finished games, as the address chooses it. `total` counts them all. */
export function History(props: { player: string; total: number; address: URLSearchParams }) {
  const { player, total, address } = props;
  const client = useClient();
  const before = address.get("before");
  const filters = filterQuery(address);
  const filtered = String(filters) !== "";
  const query = (choices: URLSearchParams, cursor: string | null) => {
    const all = new URLSearchParams(choices);
    if (cursor) all.set("before", cursor);
    else all.delete("before");
    return String(all) && `?${all}`;
  };
  const page = useResource<GamePage>(`/players/${player}/games${query(filters, before)}`);
  const next = page.value?.next;
  const hasChess = page.value?.games.some(({ rules }) => client.familyOf(rules) === "chess");
  const shown = page.value?.games.length ?? 0;
  const unlisted = before || next || filtered ? 0 : total - shown;
  const noneAtAll = filtered ? "No game fits these filters." : "No finished games yet.";
  const none = before ? "No older games." : noneAtAll;
  return (
    <Panel title="Games">
      {total > 0 && <GameFilters />}
      <Rows of={page} empty={unlisted > 0 ? unlistedText(unlisted) : none}>
        {({ games }) =>
          games.map((game) => <GameRow key={game.table} game={game} player={player} />)
        }
      </Rows>
      {shown > 0 && unlisted > 0 && <p class="muted">{unlistedText(unlisted)}</p>}
      {(hasChess || before || next) && (
        <div class="row pager">
          <span>
            {hasChess && (
              <a
                class="button quiet"
                href={`${API}/players/${player}/games.pgn${query(filters, before)}`}
                download="sixfold-games.pgn"
              >
                <Download /> PGN
              </a>
            )}
          </span>
          {before && (
            <a class="button" href={playerPath(player) + query(address, null)}>
              Newest
            </a>
          )}
          {next && (
            <a class="button" href={playerPath(player) + query(address, next)}>
              Older
            </a>
          )}
        </div>
      )}
    </Panel>
  );
}
