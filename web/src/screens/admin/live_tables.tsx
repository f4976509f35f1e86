import { LayoutGrid, OctagonX } from "lucide-preact";
import { useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { AdminTable } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { tablePath } from "../../router.ts";
import { EmptyState } from "../../ui/empty_state.tsx";
import { usePolling } from "../../ui/resource.tsx";
import { formatMoment } from "../../ui/words.ts";
import { ActButton } from "./act_controls.tsx";
import type { Act } from "./acts.tsx";
import { Paged, usePage } from "./paged.tsx";

function endTable({ id, players }: AdminTable): Act {
  return {
    label: "End",
    Icon: OctagonX,
    question: "End this table?",
    body: (
      <p class="muted">
        The table{players && ` of ${players}`} closes with no result. This cannot be undone.
      </p>
    ),
    submit: "End the table",
    run: () => callApi("DELETE", `/admin/tables/${id}`),
    done: "The table is ended.",
  };
}

export function LiveTables() {
  const client = useClient();
  const page = usePage<AdminTable>("/admin/tables");
  usePolling(page.reload);
  // A table is listed until its node has carried the order out.
  const [ended, setEnded] = useState<string[]>([]);
  const value = page.value && {
    ...page.value,
    rows: page.value.rows.filter(({ id }) => !ended.includes(id)),
  };
  return (
    <Paged
      of={{ ...page, value }}
      empty={<EmptyState Icon={LayoutGrid} title="No table is open" />}
    >
      {(tables) => (
        <ul class="card rows admin-rows">
          {tables.map((table) => (
            <li key={table.id}>
              <span class="what">
                <span class="row">
                  <a class="player-link" href={tablePath(table.id)}>
                    {table.rules ? client.rulesTitle(table.rules) : "Table"}
                  </a>
                  <span class={`pill ${table.status}`}>
                    {table.status === "playing" ? "Playing" : "Waiting"}
                  </span>
                </span>
                {table.players ?? "Nobody is seated"}
                <span class="muted">Opened {formatMoment(table.created)}</span>
              </span>
              <ActButton act={endTable(table)} onDone={() => setEnded([...ended, table.id])} />
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
