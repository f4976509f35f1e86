import type { Client } from "../client.ts";
import { type ApiFailure, callServer } from "../net/api.ts";
import type { Account, TableSummary } from "../net/protocol.gen.ts";
import { tablePath } from "../router.ts";
import { setting } from "../settings/setting.ts";

interface SentChallenge {
  host: string;
  table: string;
  rival: Account;
  declined?: boolean;
}

const MAX_KEPT = 50;

/** Those that await an answer, and the declined until they are dismissed. They outlast a visit. */
export const sentChallenges = setting<SentChallenge[]>(
  "challenges.sent",
  [],
  (stored) => Array.isArray(stored) && stored.every((each) => each?.table && each.rival?.name),
);

export function forgetChallenge(table: string): void {
  sentChallenges.value = sentChallenges.peek().filter((each) => each.table !== table);
}

/** "created" until it is answered, as the Board API has it. */
function statusOf(table: string): Promise<string> {
  return callServer<{ status: string }>("GET", `/api/challenge/${table}/show`).then(
    ({ status }) => status,
    (failure: ApiFailure) => (failure.status === 404 ? "canceled" : "created"),
  );
}

/** Asks what became of a challenge whose table has left the lobby. */
async function settle({ router, notice }: Client, sent: SentChallenge): Promise<void> {
  const inSight = router.url.peek().pathname === tablePath(sent.table);
  const status = await statusOf(sent.table);
  if (status === "created") return;
  if (status !== "declined" || inSight) return forgetChallenge(sent.table);
  sentChallenges.value = sentChallenges
    .peek()
    .map((each) => (each.table === sent.table ? { ...each, declined: true } : each));
  notice.value = { text: `${sent.rival.name} declined your challenge.` };
}

/** A table of two closes when its challenge is declined, so the lobby alone cannot tell of that. */
export function followSentChallenges(client: Client): void {
  const asking = new Set<string>();
  client.lobby.subscribe((lobby) => {
    const host = client.account.peek();
    if (!lobby || !host) return;
    const rivalAt = ({ seats }: TableSummary) => seats.find(({ invited }) => invited)?.invited;
    for (const table of lobby.mine) {
      const rival = table.host.id === host && table.seats.length === 2 && rivalAt(table);
      const known = sentChallenges.peek().some((each) => each.table === table.id);
      if (known && !rival && table.host.id === host) forgetChallenge(table.id);
      if (known || !rival) continue;
      const sent = { host, table: table.id, rival };
      sentChallenges.value = [...sentChallenges.peek(), sent].slice(-MAX_KEPT);
    }
    for (const sent of sentChallenges.peek()) {
      const live = lobby.mine.some(({ id }) => id === sent.table);
      if (sent.host !== host || sent.declined || live || asking.has(sent.table)) continue;
      asking.add(sent.table);
      void settle(client, sent).finally(() => asking.delete(sent.table));
    }
  });
}
