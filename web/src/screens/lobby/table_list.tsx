import "./table_list.css";
import { useClient, useListedTables } from "../../client.ts";
import type { Listing } from "../../net/lobby_feed.ts";
import type { TableFilter, TableSummary } from "../../net/protocol.gen.ts";
import { notifiedAccount } from "../../notifications/choice.ts";
import { tablePath, tournamentPath } from "../../router.ts";
import { formatTimeControl } from "../../table/clock.ts";
import { useOwnTurn, YourMove } from "../../table/your_move.tsx";
import { isLive } from "../../tournament/table_call.ts";
import { raceTerms } from "../../ui/lineups.ts";
import { occupantName, SideMark, strengthOf } from "../../ui/sides.tsx";

function openSeats(table: TableSummary): number {
  return table.seats.filter((seat) => !seat.occupant && !seat.invited).length;
}

function standing(table: TableSummary): string {
  const open = openSeats(table);
  if (open === 0 && table.seats.some(({ invited }) => invited)) return "Not answered";
  if (table.status === "waiting" && open === 0) return "Starting soon";
  if (table.status === "waiting") return `${open} ${open === 1 ? "seat" : "seats"} open`;
  return { playing: "Playing", finished: "Finished", closed: "Closed" }[table.status];
}

function playersText(table: TableSummary): string {
  const people = table.seats.filter(({ occupant }) => occupant?.kind === "person");
  const ai = table.seats.filter(({ occupant }) => occupant?.kind === "ai").length;
  if (ai === 2 && table.seats.length === 2) {
    return table.seats.map(({ occupant }) => occupantName(occupant)).join(" against ");
  }
  const names = people.map(({ occupant }) => occupantName(occupant));
  const seated = [...names, ...(ai > 0 ? [`${ai} AI (${strengthOf(table.seats)})`] : [])].join(
    ", ",
  );
  const invited = table.seats.flatMap((seat) => seat.invited?.name ?? []).join(", ");
  return (seated || `Opened by ${table.host.name}`) + (invited && ` · Waiting for ${invited}`);
}

function TableRow({ table, mine }: { table: TableSummary; mine: boolean }) {
  const client = useClient();
  const path = tablePath(table.id);
  const turn = useOwnTurn(table.id);
  const joinable = !mine && openSeats(table) > 0 && !(table.rated && client.me.value?.guest);
  return (
    <li class="table-row">
      <span class="seat-marks">
        {table.seats.map(({ side, occupant }) => (
          <span key={side} class={occupant ? "" : "open"}>
            <SideMark side={side} family={client.familyOf(table.rules)} />
          </span>
        ))}
      </span>
      <span class="what">
        <span>
          <a href={path}>{client.rulesTitle(table.rules)}</a>{" "}
          {table.rated && <span class="pill waiting">Rated</span>}{" "}
          {table.tournament && (
            <a class="pill" href={tournamentPath(table.tournament)}>
              Tournament
            </a>
          )}
        </span>
        <span class="muted">{[playersText(table), ...raceTerms(table)].join(" · ")}</span>
      </span>
      <span class="muted time">{formatTimeControl(table.clock)}</span>
      {turn ? (
        <YourMove turn={turn} />
      ) : (
        <span class={`pill ${table.status}`}>{standing(table)}</span>
      )}
      {joinable ? (
        <button
          type="button"
          class="button primary"
          onClick={() => client.joinTable("table.sit", table.id)}
        >
          Join
        </button>
      ) : (
        <a class="button" href={path}>
          {mine ? "Open" : "Watch"}
        </a>
      )}
    </li>
  );
}

export function TableList({ tables, mine = false }: { tables: TableSummary[]; mine?: boolean }) {
  return (
    <ul class="card">
      {tables.map((table) => (
        <TableRow key={table.id} table={table} mine={mine} />
      ))}
    </ul>
  );
}

/** The tables that we host or sit at, if there are any: first those where it is our move. */
export function OwnTables() {
  const { lobby, challenges, turns, account } = useClient();
  const own = lobby.value?.mine.filter((table) => !challenges.value.includes(table));
  if (!own?.length) return null;
  const due = turns.value.flatMap((turn) => own.find(({ id }) => id === turn.table) ?? []);
  const slow = own.some(
    (table) =>
      !isLive(table) &&
      table.seats.filter(({ occupant }) => occupant?.kind === "person").length > 1,
  );
  return (
    <section aria-label="Your tables">
      <div class="section-head">
        <h2>Your tables</h2>
        {slow && notifiedAccount.value !== account.value && (
          <a href="/settings">Get notified of your move</a>
        )}
      </div>
      <TableList tables={[...due, ...own.filter((table) => !due.includes(table))]} mine />
    </section>
  );
}

/** A page of other people's public tables, those with an open seat first, once it has come. */
export function useOtherTables(filter?: TableFilter): Listing | undefined {
  const mine = useClient().lobby.value?.mine ?? [];
  const listing = useListedTables(filter);
  if (!listing) return undefined;
  const joinable = (table: TableSummary) => Number(openSeats(table) > 0);
  const tables = listing.tables
    .filter((table) => !mine.some(({ id }) => id === table.id))
    .sort((a, b) => joinable(b) - joinable(a));
  return { ...listing, tables, total: listing.total - (listing.tables.length - tables.length) };
}
