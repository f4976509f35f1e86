import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PROGRAM = fileURLToPath(new URL("../../build/bin/sixfold-server", import.meta.url));
const HOUSE_RULES = fileURLToPath(new URL("house_rules.json", import.meta.url));
const AI_THINK_MS = 30;

/** The real server, on free loopback ports, with a database of its own. */
export class Server {
  http = "http://127.0.0.1:0";
  https = "https://127.0.0.1:0";
  #folder: string | undefined;
  #process: ChildProcess | undefined;

  /** After `kill`, starts again with the same data and ports. */
  async start(): Promise<void> {
    this.#folder ??= await mkdtemp(join(tmpdir(), "sixfold-browser-"));
    const options = {
      "--port": new URL(this.http).port,
      "--tls-port": new URL(this.https).port,
      "--data": this.#folder,
      "--ai-think-ms": String(AI_THINK_MS),
      "--rules": HOUSE_RULES,
    };
    const server = spawn(PROGRAM, Object.entries(options).flat());
    this.#process = server;
    let output = "";
    await new Promise<void>((ready, fail) => {
      server.on("error", fail);
      server.on("exit", () => fail(new Error(`the server stopped:\n${output}`)));
      server.stderr.on("data", (text) => {
        output += text;
      });
      server.stdout.on("data", (text) => {
        output += text;
        const http = /ready at (\S+)\n/.exec(output)?.[1];
        const https = /With TLS: (\S+)\s/.exec(output)?.[1];
        if (!http || !https) return;
        Object.assign(this, { http, https });
        ready();
      });
    });
  }

  async kill(signal: NodeJS.Signals): Promise<void> {
    const server = this.#process;
    if (server?.kill(signal)) await once(server, "exit");
  }

  async remove(): Promise<void> {
    await this.kill("SIGTERM");
    if (this.#folder) await rm(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
