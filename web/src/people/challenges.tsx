import { Swords } from "lucide-preact";
import { useClient } from "../client.ts";
import type { TableSummary } from "../net/protocol.gen.ts";
import { tablePath } from "../router.ts";
import { formatTimeControl } from "../table/clock.ts";
import { Dialog, useDialog } from "../ui/dialog.tsx";
import { raceTerms } from "../ui/lineups.ts";
import { Panel } from "../ui/panel.tsx";
import { count } from "../ui/words.ts";
import { invitedAsAlly } from "./invitation.ts";
import { PlayerLink } from "./player_link.tsx";

function Challenge({ table }: { table: TableSummary }) {
  const client = useClient();
  const ally = invitedAsAlly(table, table.host.id, client.account.value);
  const terms = [
    client.rulesTitle(table.rules),
    ...raceTerms(table),
    formatTimeControl(table.clock),
    table.rated ? "Rated" : "Unrated",
  ];
  return (
    <li>
      <span class="what">
        <span>
          <PlayerLink account={table.host} /> {ally ? "invites you as an ally" : "challenges you"}
        </span>
        <a class="muted" href={tablePath(table.id)}>
          {terms.join(" · ")}
        </a>
      </span>
      <span class="row">
        <button
          type="button"
          class="button primary"
          onClick={() => client.joinTable("table.sit", table.id)}
        >
          Accept
        </button>
        <button
          type="button"
          class="button"
          onClick={() => client.send({ type: "table.decline", table: table.id })}
        >
          Decline
        </button>
      </span>
    </li>
  );
}

function ChallengeList() {
  return (
    <ul class="rows challenges">
      {useClient().challenges.value.map((table) => (
        <Challenge key={table.id} table={table} />
      ))}
    </ul>
  );
}

export function ChallengePanel() {
  if (useClient().challenges.value.length === 0) return null;
  return (
    <Panel title="Challenges">
      <ChallengeList />
    </Panel>
  );
}

/** Shows the challenges from the masthead, so that nobody must leave a game to answer one. */
export function ChallengeBadge({ waiting }: { waiting: number }) {
  const dialog = useDialog();
  const label = count(waiting, "challenge");
  return (
    <>
      <button
        type="button"
        class="button primary masthead-badge"
        aria-label={label}
        onClick={dialog.open}
      >
        <Swords /> <span class="wide-only">{label}</span>
      </button>
      {dialog.shown && (
        <Dialog title="Challenges" onClose={dialog.close}>
          <ChallengeList />
        </Dialog>
      )}
    </>
  );
}
