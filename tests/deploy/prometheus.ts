import { type ChildProcess, spawn } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { root, temporaryFolder } from "../server/support/server.ts";
import { edited, findTool, freePort, terminate } from "./tools.ts";

export interface Series {
  metric: Record<string, string>;
  value: [number, string];
}

/** Real Prometheus with the files of deploy/prometheus, scraping these nodes often. */
export class Prometheus {
  private url = "";
  private log = "";
  private process: ChildProcess | undefined;
  private readonly folder = temporaryFolder();

  constructor(private readonly nodes: { url: string }[]) {}

  async start(): Promise<void> {
    const source = join(root, "deploy/prometheus");
    const config = edited(readFileSync(join(source, "prometheus.yml"), "utf8"), [
      ['["127.0.0.1:8080"]', JSON.stringify(this.nodes.map(({ url }) => new URL(url).host))],
      ["15s", "1s"],
    ]);
    writeFileSync(join(this.folder, "prometheus.yml"), config);
    copyFileSync(join(source, "alerts.yml"), join(this.folder, "alerts.yml"));

    const address = `127.0.0.1:${await freePort()}`;
    this.url = `http://${address}`;
    this.process = spawn(findTool("prometheus"), [
      `--config.file=${this.folder}/prometheus.yml`,
      `--storage.tsdb.path=${this.folder}/data`,
      `--web.listen-address=${address}`,
    ]);
    this.process.stderr?.on("data", (chunk) => {
      this.log += chunk;
    });
    await vi.waitFor(() => expect(this.log).toContain("Server is ready"), 60_000);
  }

  async remove(): Promise<void> {
    await terminate(this.process);
    rmSync(this.folder, { recursive: true, force: true });
  }

  async query(query: string): Promise<Series[]> {
    const response = await fetch(`${this.url}/api/v1/query?${new URLSearchParams({ query })}`);
    const { data, error } = await response.json();
    if (error) throw new Error(`${query}: ${error}`);
    return data.result;
  }
}
