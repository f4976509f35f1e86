import { Plus } from "lucide-preact";
import { useClient } from "../../client.ts";
import type { Group } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { formatTimeControl } from "../../table/clock.ts";
import { Dialog, useDialog } from "../../ui/dialog.tsx";
import { Field, Form } from "../../ui/form.tsx";
import { raceTerms } from "../../ui/lineups.ts";
import { occupantName } from "../../ui/sides.tsx";

const MAX_TABLES = 6;

export function AddTable({ group, reload }: { group: Group; reload(): void }) {
  const client = useClient();
  const dialog = useDialog();
  const link = async (table: string) => {
    await callApi("PUT", `/groups/${group.id}/tables/${table}`);
    dialog.close();
    reload();
  };
  const linkAddress = async (address: string) => {
    const table = /(?:^|\/t\/)([a-z0-9]{12})\b/.exec(address.trim())?.[1];
    if (!table) throw new Error("that is not a table's link");
    await link(table);
  };
  const hosted = (client.lobby.value?.mine ?? []).filter(
    ({ id, host }) => host.id === group.host.id && !group.tables.includes(id),
  );
  return (
    <>
      <button
        type="button"
        class="button primary"
        disabled={group.tables.length >= MAX_TABLES}
        onClick={dialog.open}
      >
        <Plus /> Add a table
      </button>
      {dialog.shown && (
        <Dialog title="Add a table" onClose={dialog.close}>
          <a class="button primary" href={`/new?rules=chess&group=${group.id}`}>
            Open a new table
          </a>
          <ul class="rows">
            {hosted.map(({ id, rules, clock, seats, sides, goal }) => (
              <li key={id}>
                <span class="what">
                  <strong>
                    {[
                      client.rulesTitle(rules),
                      ...raceTerms({ sides, goal }),
                      formatTimeControl(clock),
                    ].join(" · ")}
                  </strong>
                  <span class="muted">
                    {seats.map(({ occupant }) => occupantName(occupant)).join(", ")}
                  </span>
                </span>
                <button type="button" class="button" onClick={() => client.attempt(link(id))}>
                  Link
                </button>
              </li>
            ))}
          </ul>
          <Form submit="Add by link" onSubmit={(field) => linkAddress(field("address"))}>
            <Field label="Or the link of a table that you hosted" name="address" />
          </Form>
        </Dialog>
      )}
    </>
  );
}
