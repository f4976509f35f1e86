import { Trophy } from "lucide-preact";
import { useClient } from "../../client.ts";
import type { Leaderboard, LeaderboardList, Speed } from "../../net/api.gen.ts";
import { PlayerLink } from "../../people/player_link.tsx";
import { RatingFigure } from "../../people/rating.tsx";
import { EmptyState } from "../../ui/empty_state.tsx";
import { chosen, type Filter, FilterBar, GAME_FILTER } from "../../ui/filter.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Awaiting, useResource } from "../../ui/resource.tsx";
import { capitalised } from "../../ui/sides.tsx";
import { count } from "../../ui/words.ts";

const SPEED_FILTER: Filter<Speed> = {
  name: "speed",
  label: "Speed",
  options: [
    ["", "All speeds"],
    ["bullet", "Bullet"],
    ["blitz", "Blitz"],
    ["rapid", "Rapid"],
    ["classical", "Classical"],
    ["correspondence", "Correspondence"],
  ],
};

function Board({ board }: { board: Leaderboard }) {
  const client = useClient();
  return (
    <Panel title={`${client.rulesTitle(board.rules)} · ${capitalised(board.speed)}`}>
      <ol class="rows">
        {board.leaders.map((leader, index) => (
          <li key={leader.account.id}>
            <span class="rank" data-place={index + 1}>
              {index + 1}
            </span>
            <span class="what">
              <span>
                <PlayerLink account={leader.account} />{" "}
                {leader.account.id === client.account.value && (
                  <span class="pill waiting">You</span>
                )}
              </span>
            </span>
            <small class="muted">{count(leader.games, "game")}</small>
            <RatingFigure {...leader} />
          </li>
        ))}
      </ol>
    </Panel>
  );
}

export function LeaderboardsScreen({ query }: { query: URLSearchParams }) {
  const client = useClient();
  const list = useResource<LeaderboardList>("/leaderboards");
  const game = chosen(GAME_FILTER, query);
  const speed = chosen(SPEED_FILTER, query);
  const boards = list.value?.leaderboards.filter(
    (board) =>
      (!game || client.familyOf(board.rules) === game) && (!speed || board.speed === speed),
  );
  return (
    <main class="page">
      <PageHead
        title="Leaderboards"
        text="One for each game and speed. Provisional ratings, marked “?”, rank last."
      />
      <div class="stack">
        <FilterBar filters={[GAME_FILTER, SPEED_FILTER]} />
        {!boards && <Awaiting of={list} />}
        {boards?.length === 0 && (
          <EmptyState
            Icon={Trophy}
            title="The top place is free"
            text={`Nobody has finished a rated game ${game || speed ? "of this kind" : "here"} yet.`}
          >
            <a class="button primary" href={game === "cube" ? "/pair?rules=classic" : "/pair"}>
              Be the first
            </a>
          </EmptyState>
        )}
        <div class="tiles">
          {boards?.map((board) => (
            <Board key={board.rules + board.speed} board={board} />
          ))}
        </div>
      </div>
    </main>
  );
}
