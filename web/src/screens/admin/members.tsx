import { SearchX } from "lucide-preact";
import { useClient } from "../../client.ts";
import type { AdminAccount } from "../../net/api.gen.ts";
import { NameSearch } from "../../people/name_search.tsx";
import { EmptyState } from "../../ui/empty_state.tsx";
import { AccountList } from "./account_list.tsx";
import { Paged, usePage } from "./paged.tsx";

export function Members() {
  const { router } = useClient();
  const name = router.url.value.searchParams.get("name") ?? "";
  const page = usePage<AdminAccount>("/admin/members", { name });
  return (
    <>
      <NameSearch label="Search by name" />
      <Paged
        of={page}
        empty={<EmptyState Icon={SearchX} title={`No member's name has “${name}” in it`} />}
      >
        {(accounts) => <AccountList accounts={accounts} onChange={page.reload} />}
      </Paged>
    </>
  );
}
