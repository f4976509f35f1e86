import { Swords } from "lucide-preact";
import type { ComponentChildren } from "preact";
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
import { forgetChallenge, sentChallenges } from "./sent_challenges.ts";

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

function ChallengePages() {
  const { lobby, lobbyFeed } = useClient();
  const next = lobby.value?.invitations?.next;
  const turn = (after: string | undefined, label: string) => (
    <button type="button" class="button" onClick={() => lobbyFeed.turnInvitations(after)}>
      {label}
    </button>
  );
  if (!lobby.value?.invitations) return null;
  return (
    <div class="row">
      {lobbyFeed.invitationsAfter.value && turn(undefined, "Newest challenges")}
      {next && turn(next, "Older challenges")}
    </div>
  );
}

function ChallengeList({ children }: { children?: ComponentChildren }) {
  return (
    <>
      <ul class="rows challenges">
        {children}
        {useClient().challenges.value.map((table) => (
          <Challenge key={table.id} table={table} />
        ))}
      </ul>
      <ChallengePages />
    </>
  );
}

/** The challenges to us, and ours that were declined. */
export function ChallengePanel() {
  const { challenges, account } = useClient();
  const declined = sentChallenges.value.filter(
    (sent) => sent.declined && sent.host === account.value,
  );
  if (challenges.value.length + declined.length === 0) return null;
  return (
    <Panel title="Challenges">
      <ChallengeList>
        {declined.map(({ table, rival }) => (
          <li key={table}>
            <span class="what">
              <span>
                <PlayerLink account={rival} /> declined{" "}
                <a href={tablePath(table)}>your challenge</a>
              </span>
            </span>
            <button type="button" class="button" onClick={() => forgetChallenge(table)}>
              Dismiss
            </button>
          </li>
        ))}
      </ChallengeList>
    </Panel>
  );
}

/** Shows the challenges from the masthead, so that nobody must leave a game to answer one. */
export function ChallengeBadge({ waiting }: { waiting: number }) {
  const dialog = useDialog();
  const label = count(useClient().lobby.value?.invitations?.total ?? waiting, "challenge");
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
