import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { DASHBOARD_FILE, dashboardJson } from "../../deploy/grafana/dashboard.ts";
import { aiSeats } from "../server/seats/fixtures.ts";
import { Player } from "../server/support/player.ts";
import { eventually, root, Server } from "../server/support/server.ts";
import { playToMate } from "./game.ts";
import { Prometheus } from "./prometheus.ts";
import { findTool, lacking } from "./tools.ts";

const read = (path: string) => readFileSync(join(root, path), "utf8");
const found = (text: string, pattern: RegExp) => [...new Set(text.match(pattern))].sort();

const promtool = findTool("promtool");
const alerts = read("deploy/prometheus/alerts.yml");
const manual = read("docs/operators/monitoring.md");

test("the committed dashboard is what deploy/grafana/dashboard.ts generates", () => {
  expect(readFileSync(DASHBOARD_FILE, "utf8")).toBe(dashboardJson());
});

test("the dashboard opens on the data source that is provisioned beside it", () => {
  const source = read("deploy/grafana/provisioning/datasources/sixfold.yml");
  const [text, value] = ["name", "uid"].map((key) => source.match(`${key}: (.*)`)?.[1]);
  expect(JSON.parse(dashboardJson()).templating.list[0]).toMatchObject({
    name: "datasource",
    current: { text, value },
  });
});

test("every alert has a test in which it fires, and a line in the manual", () => {
  const names = found(alerts, /(?<=alert: )\w+/g);
  expect(found(read("tests/deploy/alerts_test.yml"), /(?<=alertname: )\w+$/gm)).toEqual(names);
  expect(found(manual, /(?<=`)Sixfold\w+/g)).toEqual(names);
});

test.skipIf(lacking(promtool)).each([
  ["check config", "deploy/prometheus/prometheus.yml"],
  ["test rules", "tests/deploy/alerts_test.yml"],
])("promtool %s passes", (command, file) => {
  const run = spawnSync(promtool, [...command.split(" "), join(root, file)], { encoding: "utf8" });
  expect(run.status, run.stdout + run.stderr).toBe(0);
});

describe.skipIf(lacking(promtool))("a Prometheus that scrapes two loaded nodes", () => {
  const [first, second] = [new Server(), new Server()];
  const prometheus = new Prometheus([first, second]);

  /** Some of everything that people do, across both nodes. */
  async function load(): Promise<void> {
    const table = await playToMate(first, second);
    const seekers = [await new Player(first).connect(), await new Player(second).connect()];
    for (const seeker of seekers) {
      await seeker.send("table.sit", { table });
      await seeker.do("seek.start", { rules: "chess", fill_after_s: 3600 });
    }
    await eventually(() => seekers.every((seeker) => seeker.last("seek.ended"))).toBe(true);
    for (const seeker of seekers) seeker.socket.close();
  }

  beforeAll(async () => {
    await first.start();
    await second.start(["--database", first.databaseUrl]);
    await prometheus.start();
    await vi.waitUntil(async () => (await prometheus.query("up == 1")).length === 2, 60_000);
    const host = await new Player(first).connect();
    await host.create({ rules: "rubik/1", rounds: 500, seats: aiSeats("123456", { level: 5 }) });
  });
  afterAll(async () => {
    await prometheus.remove();
    await second.remove();
    await first.remove();
  });

  test("has data for every query of the dashboard, with the labels that its legend shows", async () => {
    const { panels } = JSON.parse(readFileSync(DASHBOARD_FILE, "utf8"));
    const targets: { expr: string; legendFormat: string }[] = panels.flatMap(
      (panel: { targets?: unknown[] }) => panel.targets ?? [],
    );
    expect(targets.length).toBeGreaterThan(40);

    const ask = (expr: string) =>
      prometheus.query(expr.replaceAll("$node", ".+").replaceAll("$__rate_interval", "5m"));
    const withoutData = async () => {
      await load();
      const empty: string[] = [];
      for (const { expr, legendFormat } of targets) {
        const labels = found(legendFormat, /(?<={{)\w+/g);
        const drawn = (await ask(expr)).some(
          ({ metric, value }) => Number.isFinite(+value[1]) && labels.every((name) => metric[name]),
        );
        if (!drawn) empty.push(expr);
      }
      return empty;
    };
    await expect.poll(withoutData, { timeout: 60_000, interval: 1000 }).toEqual([]);
    for (const counter of ["moves", "matches", "relayed_messages", "farm_evaluations"]) {
      const grows = () => ask(`sum(rate(sixfold_${counter}_total[5m])) > 0`);
      await expect.poll(grows, { timeout: 30_000, message: counter }).toHaveLength(1);
    }
  });

  test("has every metric that an alert reads, and raises no alert", async () => {
    for (const name of found(alerts, /\b(sixfold|process)_\w+/g)) {
      expect(await prometheus.query(name), name).not.toEqual([]);
    }
    expect(await prometheus.query('ALERTS{alertstate="firing"}')).toEqual([]);
  });

  test("has no metric that the manual leaves out", async () => {
    const text = await (await fetch(`${first.url}/metrics`)).text();
    const names = found(text, /(?<=^# TYPE (sixfold_)?)(?!sixfold_|farm_)\w+/gm);
    expect(names).toContain("moves_total");
    expect(names.filter((name) => !new RegExp(`\`${name}[\`{]`).test(manual))).toEqual([]);
  });
});
