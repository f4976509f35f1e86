import type { OnlineAccounts } from "../../net/api.gen.ts";
import { Figures } from "../../ui/figures.tsx";
import { Awaiting, usePolling, useResource } from "../../ui/resource.tsx";
import { AccountList } from "./account_list.tsx";

export function Online() {
  const online = useResource<OnlineAccounts>("/admin/online");
  usePolling(online.reload);
  if (!online.value) return <Awaiting of={online} />;
  const { members, guests, accounts } = online.value;
  const unlisted = members + guests - accounts.length;
  return (
    <>
      <Figures
        figures={[
          ["Members", String(members)],
          ["Guests", String(guests)],
        ]}
      />
      <AccountList accounts={accounts} onChange={online.reload} />
      {unlisted > 0 && <p class="muted">And {unlisted} more.</p>}
    </>
  );
}
