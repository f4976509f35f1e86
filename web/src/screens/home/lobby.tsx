import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { Lobby as LobbyMessage, TableSummary } from "../../net/protocol.gen.ts";
import { tablePath } from "../../router.ts";
import { formatTimeControl } from "../../table/clock.ts";
import { occupantName, SideMark } from "../../ui/sides.tsx";

function standing(table: TableSummary): string {
  const open = table.seats.filter((seat) => !seat.occupant).length;
  if (table.status === "waiting") return `${open} ${open === 1 ? "seat" : "seats"} open`;
  return { playing: "Playing", finished: "Finished", closed: "Closed" }[table.status];
}

function company(table: TableSummary): string {
  const people = table.seats.filter(({ occupant }) => occupant?.kind === "person");
  const ai = table.seats.filter(({ occupant }) => occupant?.kind === "ai").length;
  const names = people.map(({ occupant }) => occupantName(occupant));
  return [...names, ...(ai > 0 ? [`${ai} AI`] : [])].join(", ") || `Opened by ${table.host.name}`;
}

function TableRow({ table, mine }: { table: TableSummary; mine: boolean }) {
  const client = useClient();
  const rules = client.rules(table.rules);
  const path = tablePath(table.id);
  const join = async () => {
    const answer = await client.send({ type: "table.sit", table: table.id });
    if (answer.type === "ack") client.router.go(path);
  };
  return (
    <li class="table-row">
      <span class="seat-marks">
        {table.seats.map(({ side, occupant }) => (
          <span key={side} class={occupant ? "" : "open"}>
            <SideMark side={side} family={rules?.family} />
          </span>
        ))}
      </span>
      <span class="what">
        <a href={path}>{rules?.title ?? table.rules}</a>
        <span class="muted">{company(table)}</span>
      </span>
      <span class="muted time">{formatTimeControl(table.clock)}</span>
      <span class={`pill ${table.status}`}>{standing(table)}</span>
      {table.status === "waiting" && !mine ? (
        <button type="button" class="button primary" onClick={join}>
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

function TableList(props: { title: string; tables: TableSummary[] | undefined; mine: boolean }) {
  return (
    <section aria-label={props.title}>
      <div class="section-head">
        <h2>{props.title}</h2>
      </div>
      <ul class="card table-list">
        {props.tables?.map((table) => (
          <TableRow key={table.id} table={table} mine={props.mine} />
        ))}
        {!props.tables && <li class="empty muted">Looking for tables…</li>}
        {props.tables?.length === 0 && (
          <li class="empty muted">Nobody else has a table open. New ones appear here at once.</li>
        )}
      </ul>
    </section>
  );
}

export function Lobby() {
  const { connection } = useClient();
  const lobby = useSignal<LobbyMessage>();
  useEffect(
    () =>
      connection.subscribe({
        watch: () => ({ type: "lobby.watch" }),
        unwatch: { type: "lobby.unwatch" },
        receive(message) {
          if (message.type === "lobby") lobby.value = message;
        },
      }),
    [connection],
  );
  const mine = lobby.value?.mine ?? [];
  const others = lobby.value?.tables.filter((table) => !mine.some(({ id }) => id === table.id));
  return (
    <>
      {mine.length > 0 && <TableList title="Your tables" tables={mine} mine />}
      <TableList title="Live tables" tables={others} mine={false} />
    </>
  );
}
