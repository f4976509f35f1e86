import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect } from "vitest";

export const root = resolve(import.meta.dirname, "../../..");
/** SIXFOLD_SERVER names another build to test, such as one with a sanitizer. */
const program = resolve(root, process.env.SIXFOLD_SERVER ?? "build/bin/sixfold-server");

export function temporaryFolder(): string {
  return mkdtempSync(join(tmpdir(), "sixfold-test-"));
}

/** Runs the program where it is expected to end by itself. */
export function runServer(...args: string[]) {
  return runServerWith({}, ...args);
}

export function runServerWith(environment: Record<string, string>, ...args: string[]) {
  const env = { ...process.env, ...environment };
  return spawnSync(program, args, { encoding: "utf8", timeout: 60_000, env });
}

export function isRunning(pid: number): boolean {
  try {
    return !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

export function eventually<T>(read: () => T | Promise<T>) {
  return expect.poll(read, { timeout: 30_000, interval: 20 });
}

/** The real program, with a real PostgreSQL of its own. */
export class Server {
  url = "http://127.0.0.1:0";
  tlsUrl = "https://127.0.0.1:0";
  log = "";
  /** All that it has written to stdout since it was last started. */
  output = "";
  environment: Record<string, string> = {};
  private process: ChildProcess | undefined;

  constructor(
    private readonly args: string[] = [],
    readonly data = temporaryFolder(),
  ) {}

  /** The program, and the arguments that come before the server's own. */
  protected command(): string[] {
    return [program];
  }

  /** Starts it, on the same ports as before if it has run before. */
  async start(args = this.args): Promise<this> {
    const ports = ["--port", new URL(this.url).port, "--tls-port", new URL(this.tlsUrl).port];
    const [command = program, ...leading] = this.command();
    const usual = ["--data", this.data, "--ai-think-ms", "20", "--rate-scale", "1000"];
    const child = spawn(command, [...leading, ...usual, ...ports, ...args], {
      env: { ...process.env, ...this.environment },
    });
    this.process = child;
    this.output = "";
    child.stderr.on("data", (chunk) => {
      this.log += chunk;
    });
    [this.url, this.tlsUrl] = await new Promise<[string, string]>((ready, failed) => {
      child.stdout.on("data", (chunk) => {
        this.output += chunk;
        const [, plain, tls] = /ready at (\S+)\nWith TLS: (\S+)\n/.exec(this.output) ?? [];
        if (plain && tls) ready([plain, tls]);
      });
      child.on("close", () => failed(new Error(`the server did not start:\n${this.log}`)));
    });
    return this;
  }

  /** Returns the exit status. */
  async stop(signal: NodeJS.Signals = "SIGINT"): Promise<number | null> {
    const child = this.process;
    if (!child || child.exitCode !== null || child.signalCode !== null) return null;
    child.kill(signal);
    return (await once(child, "exit"))[0];
  }

  /** Stops PostgreSQL with no chance to write anything, and waits until it is back. */
  async crashDatabase(): Promise<void> {
    const postgres = this.postgresPid;
    process.kill(postgres, "SIGQUIT");
    await eventually(() => isRunning(postgres)).toBe(false);
    await eventually(async () => (await fetch(`${this.url}/readyz`)).status).toBe(200);
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.data, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Runs an operator command on its data folder. */
  admin(...args: string[]) {
    return runServer("admin", "--data", this.data, ...args);
  }

  /** The value of a series such as `refusals_total{code="stale"}`; 0 if there is none yet. */
  async metric(series: string): Promise<number> {
    const lines = (await (await fetch(`${this.url}/metrics`)).text()).split("\n");
    const line = lines.find((each) => each.startsWith(`sixfold_${series} `));
    return Number(line?.split(" ").at(-1) ?? 0);
  }

  get pid(): number {
    if (!this.process?.pid) throw new Error("the server is not running");
    return this.process.pid;
  }

  get postgresPid(): number {
    return Number.parseInt(readFileSync(join(this.data, "postgres/postmaster.pid"), "utf8"), 10);
  }

  get databaseUrl(): string {
    return `postgresql://sixfold@/postgres?host=${join(this.data, "postgres")}`;
  }

  get certificate(): string {
    return readFileSync(join(this.data, "self-signed.pem"), "utf8");
  }

  sql(query: string): string {
    const psql = spawnSync("psql", [this.databaseUrl, "-XAtc", query], {
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });
    expect(psql.stderr).toBe("");
    return psql.stdout.trim();
  }
}
