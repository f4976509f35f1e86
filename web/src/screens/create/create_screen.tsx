import "./create.css";
import { useClient } from "../../client.ts";
import type { Profile } from "../../net/api.gen.ts";
import { sidesOf } from "../../table/seats.ts";
import { Loading } from "../../ui/message.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { AwaitingPage, useResource } from "../../ui/resource.tsx";
import { offeredVersion } from "../../ui/rules_title.ts";
import { CreateForm } from "./create_form.tsx";
import { RulesNotOffered } from "./rules_not_offered.tsx";

export function CreateScreen({ query }: { query: URLSearchParams }) {
  const challenged = query.get("challenge");
  const profile = useResource<Profile>(
    challenged ? `/players/${encodeURIComponent(challenged)}` : undefined,
  );
  const rival = profile.value?.account;
  const watch = query.has("watch") && !challenged;
  const unchallenged = watch ? "Watch the AI play" : "New table";
  const title = rival ? `Challenge ${rival.name}` : unchallenged;
  const offered = (useClient().connection.hello.value?.rules ?? []).filter(
    ({ lineups }) => !watch || lineups.some(({ sides }) => sidesOf(sides).length > 1),
  );
  const asked = query.get("rules") ?? "classic";
  const first = offeredVersion(offered, asked) ?? offered[0];
  if (challenged && !rival) return <AwaitingPage of={profile} noun="player" />;
  if (!first) return <Loading />;
  return (
    <main class="page">
      <PageHead title={title} />
      <RulesNotOffered asked={asked} shown={first} />
      <CreateForm
        offered={offered}
        first={first}
        sides={query.get("sides")}
        position={query.get("position") ?? ""}
        rival={rival}
        watch={watch}
        group={query.get("group")}
      />
    </main>
  );
}
