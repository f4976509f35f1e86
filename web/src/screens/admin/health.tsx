import { CircleCheck, TriangleAlert } from "lucide-preact";
import type { AdminNodeList, Health as HealthReport } from "../../net/api.gen.ts";
import { DAY_MS } from "../../table/clock.ts";
import { Panel } from "../../ui/panel.tsx";
import { Awaiting, Rows, usePolling, useResource } from "../../ui/resource.tsx";
import { count, formatDate, formatMoment } from "../../ui/words.ts";

const GIGABYTE = 1e9;
const BACKUP_OVERDUE_MS = DAY_MS;
const CERTIFICATE_NOTICE_MS = 14 * DAY_MS;

function worriesOf(health: HealthReport, now: number): string[] {
  const { obstacles, backup_due_at, certificate_ends_at, free_bytes } = health;
  const worries = [...obstacles];
  if (backup_due_at !== null && now - backup_due_at > BACKUP_OVERDUE_MS) {
    worries.push("The daily backup is overdue. The server's log says why.");
  }
  if (certificate_ends_at !== null && certificate_ends_at - now < CERTIFICATE_NOTICE_MS) {
    worries.push(`Renew the TLS certificate: its last day is ${formatDate(certificate_ends_at)}.`);
  }
  if (free_bytes < GIGABYTE) worries.push("The disk is nearly full.");
  return worries;
}

function factsOf(health: HealthReport): [name: string, value: string][] {
  const { backup_due_at, certificate_ends_at } = health;
  return [
    ["Version", health.version],
    ["Running since", formatMoment(health.started_at)],
    ["Live tables", String(health.live_tables)],
    ["Open reports", String(health.open_reports)],
    ["Daily backups", backup_due_at === null ? "Off" : `Next due ${formatMoment(backup_due_at)}`],
    ["Free disk space", `${(health.free_bytes / GIGABYTE).toFixed(1)} GB`],
    [
      "TLS certificate",
      certificate_ends_at === null ? "Self-signed" : `Until ${formatDate(certificate_ends_at)}`,
    ],
  ];
}

function Verdict({ worries }: { worries: string[] }) {
  const well = worries.length === 0;
  return (
    <div role="status" class="health-verdict">
      {(well ? ["All is well."] : worries).map((text) => (
        <div key={text} class={well ? "gain" : "loss"}>
          {well ? <CircleCheck /> : <TriangleAlert />} <p class="sentence">{text}</p>
        </div>
      ))}
    </div>
  );
}

export function Health() {
  const health = useResource<HealthReport>("/admin/health");
  const nodes = useResource<AdminNodeList>("/admin/nodes");
  usePolling(health.reload);
  usePolling(nodes.reload);
  if (!health.value) return <Awaiting of={health} />;
  return (
    <>
      <Panel title="This server">
        <Verdict
          worries={health.failure ? [health.failure.message] : worriesOf(health.value, Date.now())}
        />
        <dl class="health-facts">
          {factsOf(health.value).map(([name, value]) => (
            <div key={name}>
              <dt class="muted">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </Panel>
      <Panel title="Nodes" text="The servers that share this site's database.">
        <Rows of={nodes} empty="No node is running.">
          {(list) =>
            list.nodes.map(({ id, name, version, started, state, tables }) => (
              <li key={id}>
                <span class="what">
                  <strong>{name}</strong>
                  <span class="muted">
                    {version} · {count(tables, "table")} · since {formatMoment(started)}
                  </span>
                </span>
                <span class={`pill ${state === "up" ? "playing" : "admin-alarm"}`}>
                  {state === "up" ? "Up" : "Silent"}
                </span>
              </li>
            ))
          }
        </Rows>
      </Panel>
    </>
  );
}
