import { useClient } from "../../client.ts";
import type { PlayerList } from "../../net/api.gen.ts";
import { FOLLOWS_PATH, FollowButton } from "../../people/follow.tsx";
import { NameSearch } from "../../people/name_search.tsx";
import { PersonRow } from "../../people/person_row.tsx";
import { ChallengeTerms } from "../../people/quick_challenge.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { Panel } from "../../ui/panel.tsx";
import { type Resource, Rows, usePolling, useResource } from "../../ui/resource.tsx";
import { useFocusRescue } from "../table/use_focus_rescue.ts";

/** A name holds nothing else, and a pasted one may come with spaces or an @. */
function namePart(typed: string): string {
  return typed.normalize("NFD").replace(/[^\w-]/g, "");
}

export function PlayersScreen({ query }: { query: URLSearchParams }) {
  const { me, router } = useClient();
  const wanted = query.get("name") ?? "";

  const member = me.value?.guest === false;
  // No name has a dot, so a search for nothing but other signs finds nobody.
  const found = useResource<PlayerList>(
    wanted ? `/players?name=${namePart(wanted) || "."}` : undefined,
  );
  const followed = useResource<PlayerList>(member ? FOLLOWS_PATH : undefined);
  const online = useResource<PlayerList>("/players");
  const reload = () => {
    for (const list of [found, followed, online]) list.reload();
  };
  usePolling(reload);
  useFocusRescue();
  const rows = (list: Resource<PlayerList>, empty: string) => (
    <Rows of={list} empty={empty}>
      {({ players }) =>
        players.map((person) => (
          <PersonRow key={person.account.id} person={person}>
            <FollowButton person={person} onChange={reload} />
          </PersonRow>
        ))
      }
    </Rows>
  );
  return (
    <main class="page narrow">
      <PageHead
        title="Players"
        text="One press challenges. Someone who is away gets three days for each move."
      />
      <ChallengeTerms />
      <Panel title="Find a player">
        <NameSearch label="Name" placeholder="Part of a name" />
        {wanted && rows(found, "No other member has such a name.")}
      </Panel>
      <Panel title="Following" text="Only you see whom you follow.">
        {member ? (
          rows(followed, "Nobody yet. Find a player, and press Follow.")
        ) : (
          <p class="empty muted">
            <a href={router.withReturn("/login")}>Log in or register to follow players</a>
          </p>
        )}
      </Panel>
      <Panel title="Online now">{rows(online, "No other member is online.")}</Panel>
    </main>
  );
}
