import "./group.css";
import { Plus } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Chat } from "../../chat/chat.tsx";
import { useClient } from "../../client.ts";
import type { Group } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { PlayerLink } from "../../people/player_link.tsx";
import { formatTimeControl } from "../../table/clock.ts";
import { ConfirmButton } from "../../ui/confirm.tsx";
import { CopyField } from "../../ui/copy_field.tsx";
import { Dialog, useDialog } from "../../ui/dialog.tsx";
import { Field, Form } from "../../ui/form.tsx";
import { Panel } from "../../ui/panel.tsx";
import { AwaitingPage, useResource } from "../../ui/resource.tsx";
import { occupantName } from "../../ui/sides.tsx";
import { useTitle } from "../../ui/title.ts";
import { count } from "../../ui/words.ts";
import { GroupTable } from "./group_table.tsx";

const MAX_TABLES = 6;
/** The socket tells of moves and results, but not of tables that the host links meanwhile. */
const REFRESH_MS = 10_000;

interface Props {
  group: Group;
  reload(): void;
}

function AddTable({ group, reload }: Props) {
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
            {hosted.map(({ id, rules, clock, seats }) => (
              <li key={id}>
                <span class="what">
                  <strong>
                    {client.rulesTitle(rules)} · {formatTimeControl(clock)}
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

function Standings({ group }: { group: Group }) {
  const { standings } = group;
  return (
    <Panel title="Standings">
      {standings.length === 0 ? (
        <p class="muted">They fill as games finish.</p>
      ) : (
        <ol class="rows">
          {standings.map(({ account, points, games, wins }) => (
            <li key={account.id}>
              <span class="rank">
                {standings.findIndex((other) => other.points === points) + 1}
              </span>
              <span class="what">
                <PlayerLink account={account} />
                <span class="muted">
                  {count(games, "game")} · {count(wins, "win")}
                </span>
              </span>
              <strong class="figure">{count(Number(points.toFixed(2)), "pt")}</strong>
            </li>
          ))}
        </ol>
      )}
    </Panel>
  );
}

function GroupPage({ group, reload }: Props) {
  const client = useClient();
  useTitle(group.name);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const host = group.host.id === client.account.value;
  const path = `/groups/${group.id}`;
  const unlink = (table: string) =>
    client.attempt(callApi("DELETE", `${path}/tables/${table}`).then(reload));
  const remove = () => callApi("DELETE", path).then(() => client.router.go("/groups"));
  return (
    <main class="page group">
      <div class="page-head">
        <div>
          <h1>{group.name}</h1>
          <p class="muted">
            {count(group.tables.length, "table")} · Host: <PlayerLink account={group.host} />
          </p>
        </div>
        {host && (
          <div class="row">
            <AddTable group={group} reload={reload} />
            <ConfirmButton label="Delete group" question="Delete this group?" onConfirm={remove}>
              <p class="muted">Its chat and standings go. Its tables stay.</p>
            </ConfirmButton>
          </div>
        )}
      </div>
      {group.tables.length === 0 ? (
        <p class="card empty muted">
          {host ? "Add up to six tables that you host." : "The host has added no table yet."}
        </p>
      ) : (
        <div class="tiles">
          {group.tables.map((id, index) => (
            <GroupTable
              key={id}
              id={id}
              number={index + 1}
              onFinished={reload}
              onUnlink={host ? () => unlink(id) : undefined}
            />
          ))}
        </div>
      )}
      <aside>
        <Standings group={group} />
        <Chat id={`group:${group.id}`} />
        <CopyField label="Share this page" noun="link" text={location.href} />
      </aside>
    </main>
  );
}

export function GroupScreen({ id }: { id: string }) {
  const group = useResource<Group>(`/groups/${id}`);
  if (!group.value || group.failure?.code === "not-found")
    return <AwaitingPage of={group} noun="group" />;
  return <GroupPage group={group.value} reload={group.reload} />;
}
