import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { terminate } from "../deploy/tools.ts";
import { Server, temporaryFolder } from "../server/support/server.ts";

const NAMESPACES = ["--user", "--map-root-user", "--mount"];

/** A server whose data folder is on a small file system, in a mount namespace of its own. */
export class SmallDiskServer extends Server {
  static readonly possible = spawnSync("unshare", [...NAMESPACES, "true"]).status === 0;

  static async mount(megabytes: number): Promise<SmallDiskServer> {
    const folder = temporaryFolder();
    // It keeps the mount while servers come and go, and ends with this process.
    const script = `mount -t tmpfs -o size=${megabytes}m none "$0" && echo mounted && exec cat`;
    const holder = spawn("unshare", [...NAMESPACES, "sh", "-c", script, folder]);
    await once(holder.stdout, "data");
    return new SmallDiskServer(holder, folder);
  }

  private constructor(
    private readonly holder: ChildProcess,
    private readonly folder: string,
  ) {
    super(["--data", join(folder, "data")], `/proc/${holder.pid}/root${folder}/data`);
  }

  protected override command(): string[] {
    const namespaces = ["--user", "--mount", "--preserve-credentials"];
    return ["nsenter", "--target", String(this.holder.pid), ...namespaces, ...super.command()];
  }

  fillDisk(): void {
    const block = Buffer.alloc(1 << 20);
    try {
      for (;;) appendFileSync(join(this.data, "filler"), block);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
    }
  }

  makeRoom(): void {
    rmSync(join(this.data, "filler"));
  }

  override async remove(): Promise<void> {
    await this.stop();
    await terminate(this.holder);
    rmSync(this.folder, { recursive: true });
  }
}
