import type { Account, Occupant } from "../net/protocol.gen.ts";
import { playerPath } from "../router.ts";
import { occupantName } from "../ui/sides.tsx";

const DELETED_ID = "deleted";

/** Follows a bot's name. */
export function BotMark({ account }: { account: Pick<Account, "bot"> }) {
  if (!account.bot) return null;
  return (
    <>
      {" "}
      <span class="pill">Bot</span>
    </>
  );
}

export function PlayerLink({ account }: { account: Account }) {
  if (account.id === DELETED_ID) return <span>{account.name}</span>;
  return (
    <>
      <a class="player-link" href={playerPath(account.id)}>
        {account.name}
      </a>
      <BotMark account={account} />
    </>
  );
}

export function OccupantLink({ occupant }: { occupant: Occupant | null }) {
  if (occupant?.kind === "person") return <PlayerLink account={occupant.account} />;
  return <span class="occupant">{occupantName(occupant)}</span>;
}
