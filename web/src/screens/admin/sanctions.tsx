import { ShieldCheck } from "lucide-preact";
import type { AdminSanction } from "../../net/api.gen.ts";
import { EmptyState } from "../../ui/empty_state.tsx";
import { formatMoment } from "../../ui/words.ts";
import { NameLink } from "./account_parts.tsx";
import { ActButton } from "./act_controls.tsx";
import { lift } from "./acts.tsx";
import { Paged, usePage } from "./paged.tsx";

export function Sanctions() {
  const page = usePage<AdminSanction>("/admin/sanctions");
  return (
    <Paged of={page} empty={<EmptyState Icon={ShieldCheck} title="Nobody is banned or muted" />}>
      {(sanctions) => (
        <ul class="card rows admin-rows">
          {sanctions.map(({ account: id, name, kind, since, until, reason }) => (
            <li key={`${id} ${kind}`}>
              <span class="what">
                <span class="row">
                  <NameLink id={id} name={name} />
                  <span class="pill admin-alarm">{kind === "ban" ? "Banned" : "Muted"}</span>
                </span>
                {reason && <bdi>{reason}</bdi>}
                <span class="muted">
                  From {formatMoment(since)} until{" "}
                  {until === null ? "it is lifted" : formatMoment(until)}
                </span>
              </span>
              <ActButton act={lift({ id, name }, kind)} onDone={page.reload} />
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
