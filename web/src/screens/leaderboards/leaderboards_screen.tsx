import { useClient } from "../../client.ts";
import type { Leaderboard, LeaderboardList } from "../../net/api.gen.ts";
import { PlayerLink } from "../../people/player_link.tsx";
import { RatingFigure } from "../../people/rating.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Awaiting, useResource } from "../../ui/resource.tsx";
import { capitalised } from "../../ui/sides.tsx";
import { useTitle } from "../../ui/title.ts";
import { count } from "../../ui/words.ts";

function Board({ board }: { board: Leaderboard }) {
  const client = useClient();
  return (
    <Panel title={`${client.rulesTitle(board.rules)} · ${capitalised(board.speed)}`}>
      <ol class="rows">
        {board.leaders.map((leader, index) => (
          <li key={leader.account.id}>
            <span class="rank">{index + 1}</span>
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

export function LeaderboardsScreen() {
  useTitle("Leaderboards");
  const list = useResource<LeaderboardList>("/leaderboards");
  const boards = list.value?.leaderboards;
  return (
    <main class="page">
      <div class="page-head">
        <div>
          <h1>Leaderboards</h1>
          <p class="muted">
            One for each game and speed. Provisional ratings, marked “?”, rank last.
          </p>
        </div>
      </div>
      {!boards && <Awaiting of={list} />}
      {boards?.length === 0 && (
        <div class="card empty">
          <p class="muted">Nobody has finished a rated game here yet.</p>
          <a class="button primary" href="/pair">
            Be the first
          </a>
        </div>
      )}
      <div class="tiles">
        {boards?.map((board) => (
          <Board key={board.rules + board.speed} board={board} />
        ))}
      </div>
    </main>
  );
}
