import { Armchair, Plus, Zap } from "lucide-preact";
import type { TableFilter } from "../../net/protocol.gen.ts";
import { ChallengePanel } from "../../people/challenges.tsx";
import { EmptyState, Skeleton } from "../../ui/empty_state.tsx";
import { chosen, type Filter, FilterBar, GAME_FILTER } from "../../ui/filter.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { count } from "../../ui/words.ts";
import { OwnTables, TableList, useOtherTables } from "./table_list.tsx";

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

function Pages({ query, next }: { query: URLSearchParams; next: string | null }) {
  const address = (after: string | null) => {
    const page = new URLSearchParams(query);
    if (after) page.set("after", after);
    else page.delete("after");
    return `/lobby?${page}`;
  };
  if (!next && !query.has("after")) return null;
  return (
    <nav class="row" aria-label="Pages">
      {query.has("after") && (
        <a class="button" href={address(null)}>
          First page
        </a>
      )}
      {next && (
        <a class="button" href={address(next)}>
          Next page
        </a>
      )}
    </nav>
  );
}

export function LobbyScreen({ query }: { query: URLSearchParams }) {
  const rated = chosen(RATED_FILTER, query);
  const filter: TableFilter = {
    game: chosen(GAME_FILTER, query) || undefined,
    show: chosen(STATE_FILTER, query) || undefined,
    rated: rated ? rated === "yes" : undefined,
    after: query.get("after") || undefined,
  };
  const { tables, total = 0, next = null } = useOtherTables(filter) ?? {};
  const filtered = Object.values(filter).some((value) => value !== undefined);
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
          <h2>{total > 0 ? count(total, "live table") : "Live tables"}</h2>
          <FilterBar filters={[GAME_FILTER, STATE_FILTER, RATED_FILTER]} />
        </div>
        {!tables && <Skeleton />}
        {tables?.length === 0 && <NoTables filtered={filtered} />}
        {tables && tables.length > 0 && <TableList tables={tables} />}
        <Pages query={query} next={next} />
      </section>
    </main>
  );
}
