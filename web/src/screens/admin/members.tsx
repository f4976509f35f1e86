import { SearchX } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { AdminAccount } from "../../net/api.gen.ts";
import { EmptyState } from "../../ui/empty_state.tsx";
import { AccountList } from "./account_list.tsx";
import { Paged, usePage } from "./paged.tsx";

const TYPING_PAUSE_MS = 200;

export function Members() {
  const { router } = useClient();
  const name = router.url.value.searchParams.get("name") ?? "";
  const [typed, setTyped] = useState(name);
  useEffect(() => {
    if (typed.trim() === name) return;
    const search = () => router.remember({ name: typed.trim(), page: undefined });
    const timer = setTimeout(search, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const page = usePage<AdminAccount>("/admin/members", { name });
  return (
    <>
      <input
        type="text"
        aria-label="Search by name"
        placeholder="Search by name"
        autocomplete="off"
        spellcheck={false}
        maxLength={40}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Paged
        of={page}
        empty={<EmptyState Icon={SearchX} title={`No member's name has “${name}” in it`} />}
      >
        {(accounts) => <AccountList accounts={accounts} onChange={page.reload} />}
      </Paged>
    </>
  );
}
