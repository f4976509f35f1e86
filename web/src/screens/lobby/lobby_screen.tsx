import { Armchair, Plus, Zap } from "lucide-preact";
import { useClient } from "../../client.ts";
import { ChallengePanel } from "../../people/challenges.tsx";
import { EmptyState, Skeleton } from "../../ui/empty_state.tsx";
import { chosen, type Filter, FilterBar, GAME_FILTER } from "../../ui/filter.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { count } from "../../ui/words.ts";
import { OwnTables, openSeats, TableList, useOtherTables } from "./table_list.tsx";

const STATE_FILTER: Filter<"open" | "playing"> = {
  name: "show",
  label: "State",
  options: [
    ["", "All tables"],
    ["open", "Open seats"],
    ["playing", "In play"],
  ],
};

const RATED_FILTER: Filter<"yes" | "no"> = {
  name: "rated",
  label: "Rating",
  options: [
    ["", "Either"],
    ["yes", "Rated"],
    ["no", "Unrated"],
  ],
};

function NoTables({ filtered }: { filtered: boolean }) {
  if (filtered) {
    return (
      <EmptyState Icon={Armchair} title="No table fits these filters">
        <a class="button" href="/lobby">
          Show every table
        </a>
      </EmptyState>
    );
  }
  return (
    <EmptyState
      Icon={Armchair}
      title="Nobody else has a table open"
      text="New ones appear here at once. Open your own, and the AI can fill its empty seats."
    />
  );
}

export function LobbyScreen({ query }: { query: URLSearchParams }) {
  const client = useClient();
  const all = useOtherTables();
  const game = chosen(GAME_FILTER, query);
  const state = chosen(STATE_FILTER, query);
  const rated = chosen(RATED_FILTER, query);
  const tables = all?.filter(
    (table) =>
      (!game || client.familyOf(table.rules) === game) &&
      (!state || (state === "open" ? openSeats(table) > 0 : table.status === "playing")) &&
      (!rated || table.rated === (rated === "yes")),
  );
  return (
    <main class="page">
      <PageHead title="Lobby" text="Every public table on this server, as it changes.">
        <a class="button" href="/pair">
          <Zap /> Quick pairing
        </a>
        <a class="button primary" href="/new">
          <Plus /> New table
        </a>
      </PageHead>
      <ChallengePanel />
      <OwnTables />
      <section class="stack" aria-label="Live tables">
        <div class="page-head">
          <h2>{tables?.length ? count(tables.length, "live table") : "Live tables"}</h2>
          <FilterBar filters={[GAME_FILTER, STATE_FILTER, RATED_FILTER]} />
        </div>
        {!tables && <Skeleton />}
        {tables?.length === 0 && <NoTables filtered={all?.length !== 0} />}
        {tables && tables.length > 0 && <TableList tables={tables} />}
      </section>
    </main>
  );
}
