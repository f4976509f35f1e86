import type { AdminAccount } from "../../net/api.gen.ts";
import { playerPath } from "../../router.ts";
import { capitalised } from "../../ui/sides.tsx";

export function NameLink({ id, name }: { id: string; name: string }) {
  return (
    <a class="player-link" href={playerPath(id)}>
      {name}
    </a>
  );
}

/** What sets an account apart from a member in good standing. */
export function AccountMarks({ account }: { account: AdminAccount }) {
  return (
    <>
      {account.role !== "member" && <span class="pill waiting">{capitalised(account.role)}</span>}
      {account.guest && <span class="pill">Guest</span>}
      {account.bot && <span class="pill">Bot</span>}
      {account.muted && <span class="pill admin-alarm">Muted</span>}
      {account.banned && <span class="pill admin-alarm">Banned</span>}
    </>
  );
}
