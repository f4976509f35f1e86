import { type ChildProcess, spawn } from "node:child_process";
import { terminate } from "./tools.ts";

/** A released server, started by any command that ends by becoming it. Clients use plain HTTP. */
export class InstalledServer {
  url = "";
  readonly tlsUrl = "";
  readonly certificate = "";
  private process: ChildProcess | undefined;

  start([program = "", ...args]: string[]): Promise<this> {
    const ports = ["--port", "0", "--tls-port", "0"];
    const child = spawn(program, [...args, ...ports], { cwd: "/" });
    this.process = child;
    let said = "";
    return new Promise((ready, failed) => {
      const hear = (chunk: Buffer) => {
        said += chunk;
        this.url = /ready at (\S+)\n/.exec(said)?.[1] ?? "";
        if (this.url) ready(this);
      };
      child.stdout.on("data", hear);
      child.stderr.on("data", hear);
      child.on("close", () => failed(new Error(`the server did not start:\n${said}`)));
    });
  }

  get pid(): number | undefined {
    return this.process?.pid;
  }

  stop(): Promise<void> {
    return terminate(this.process);
  }
}
