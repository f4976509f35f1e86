// What the dashboard shows. dashboard.ts turns it into Grafana's JSON.

export interface Panel {
  title: string;
  /** One of Grafana's unit names. */
  unit: string;
  /** PromQL by legend. */
  queries: Record<string, string>;
  description?: string;
}

const CHOSEN = 'job="sixfold", instance=~"$node"';

const of = (metric: string) => `${metric}{${CHOSEN}}`;
const own = (metric: string) => of(`sixfold_${metric}`);
const rate = (series: string) => `rate(${series}[$__rate_interval])`;
const sum = (series: string, by = "") => (by ? `sum by (${by}) (${series})` : `sum(${series})`);
const perSecond = (counter: string, by = "") => sum(rate(own(counter)), by);
const recent = (counter: string, by = "") => sum(`increase(${own(counter)}[$__rate_interval])`, by);

function percentiles(title: string, histogram: string, description: string): Panel {
  const buckets = perSecond(`${histogram}_bucket`, "le");
  const at = (share: number) => `histogram_quantile(${share}, ${buckets})`;
  return { title, unit: "s", description, queries: { p50: at(0.5), p90: at(0.9), p99: at(0.99) } };
}

function one(title: string, unit: string, legend: string, query: string): Panel {
  return { title, unit, queries: { [legend]: query } };
}

/** The figures along the top. Every node reports the whole cluster's tables and reports. */
export const figures: Panel[] = [
  one("Nodes up", "none", "nodes", sum(of("up"))),
  one("Nodes without a database", "none", "nodes", sum(`1 - ${own("database_up")}`)),
  one("Open sockets", "short", "sockets", sum(own("sockets"))),
  one("Live tables", "short", "tables", `max(${own("live_tables")})`),
  one("Moves a second", "short", "moves", perSecond("moves_total")),
  one("Open reports", "short", "reports", `max(${own("open_reports")})`),
];

export const rows: Record<string, Panel[]> = {
  Play: [
    {
      title: "Moves and events",
      unit: "ops",
      queries: { moves: perSecond("moves_total"), events: perSecond("events_total") },
    },
    percentiles("Move latency", "move_seconds", "From a move's arrival until it is stored."),
    one("Tables", "ops", "{{change}}", perSecond("tables_total", "change")),
    {
      title: "Seeks and tournaments",
      unit: "short",
      queries: { seekers: sum(own("seekers")), tournaments: sum(own("tournaments")) },
    },
    percentiles("Matchmaking wait", "matchmaking_wait_seconds", "Of those who found a game."),
    one("Refused messages", "ops", "{{code}}", perSecond("refusals_total", "code")),
  ],
  Traffic: [
    {
      title: "Connections",
      unit: "short",
      queries: { all: sum(own("connections")), WebSockets: sum(own("sockets")) },
    },
    one("HTTP requests", "reqps", "{{status}}", perSecond("http_requests_total", "status")),
    percentiles("HTTP latency", "http_request_seconds", "Until the answer is ready to send."),
    one("Push notifications", "short", "{{result}}", recent("pushes_total", "result")),
  ],
  "Database and queues": [
    percentiles("Commit latency", "commit_seconds", "For one batch of events."),
    one("Queue lengths", "short", "{{queue}}", sum(own("queue_length"), "queue")),
    {
      title: "Overflows and failed commits",
      unit: "short",
      queries: {
        "{{queue}} overflowed": recent("overflows_total", "queue"),
        "commits failed": recent("commit_failures_total"),
      },
    },
    one(
      "Age of the last backup",
      "s",
      "age",
      `time() - max(${own("last_backup_timestamp_seconds")} > 0)`,
    ),
    one("Failed backups", "short", "{{instance}}", recent("backup_failures_total", "instance")),
  ],
  Nodes: [
    one("Tables by node", "short", "{{instance}}", own("owned_tables")),
    {
      title: "Tables that changed node",
      unit: "short",
      queries: {
        taken: recent("tables_taken_total"),
        lost: recent("tables_lost_total"),
      },
    },
    one(
      "Relayed messages",
      "ops",
      "{{direction}}",
      perSecond("relayed_messages_total", "direction"),
    ),
    one("CPU", "percentunit", "{{instance}}", rate(of("process_cpu_seconds_total"))),
    one("Memory", "bytes", "{{instance}}", of("process_resident_memory_bytes")),
    percentiles("Event loop delay", "loop_delay_seconds", "How late a timer fires."),
  ],
  "AI and the eval farm": [
    one("Thinking seats", "short", "seats", sum(own("thinking_seats"))),
    percentiles("Search time", "thought_seconds", "For AI seats and hints."),
    percentiles("Wait for a search thread", "thought_wait_seconds", "For AI seats and hints."),
    one("Positions searched", "ops", "{{engine}}", perSecond("thought_nodes_total", "engine")),
    one(
      "Farm evaluations",
      "ops",
      "{{work}} on {{on}}",
      perSecond("farm_evaluations_total", "work, on"),
    ),
    one("Farm queue", "short", "items", sum(own("farm_waiting"))),
    one("The GPU's share", "percentunit", "{{work}} on {{instance}}", own("farm_gpu_share")),
    {
      title: "GPUs given up and taken back",
      unit: "short",
      queries: {
        "down now": sum(own("farm_device_failed")),
        "given up": recent("farm_device_losses_total"),
        "taken back": recent("farm_device_returns_total"),
      },
    },
    {
      title: "Reviews and spectators' chances",
      unit: "short",
      queries: {
        "reviews {{result}}": recent("reviews_total", "result"),
        "positions judged": recent("chances_total"),
      },
    },
  ],
};
