import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { root, temporaryFolder } from "../server/support/server.ts";
import { terminate } from "./tools.ts";

/** What a machine that never built Sixfold lacks. */
export const BUILDERS_FOLDERS = [dirname(process.env.TOOLCHAIN ?? root), root];

const SET_UP = `set -e
  mount -t tmpfs none "$0"; cd "$0"; mkdir upper work root
  mount -t overlay -o lowerdir=/,upperdir=upper,workdir=work none root
  mkdir -p root/release; mount --bind -o ro "$1" root/release; shift
  mount --rbind /dev root/dev; mount -t proc none root/proc
  for hidden in /dev/shm /run /tmp "$@"; do
    [ ! -d "root$hidden" ] || mount -t tmpfs none "root$hidden"
  done
  cd root
  rm -rf etc/sixfold var/lib/sixfold
  echo ready; exec cat`;

/**
 * A copy-on-write view of this machine, in which root can install packages without changing it. It
 * has no init, no toolchain and no checkout, and sees one folder as /release.
 */
export class ScratchSystem {
  private readonly folder = temporaryFolder();
  private holder: ChildProcess | undefined;

  static get possible(): boolean {
    const probe = spawnSync("unshare", ["--mount", "dpkg", "--version"]);
    return process.getuid?.() === 0 && probe.status === 0;
  }

  async start(release: string): Promise<void> {
    const args = ["--mount", "sh", "-c", SET_UP, this.folder, release, ...BUILDERS_FOLDERS];
    const holder = spawn("unshare", args, { stdio: ["pipe", "pipe", "inherit"] });
    this.holder = holder;
    await Promise.race([once(holder.stdout, "data"), once(holder, "exit")]);
    if (holder.exitCode !== null) throw new Error("the scratch system could not be set up");
  }

  async remove(): Promise<void> {
    await terminate(this.holder);
    rmSync(this.folder, { recursive: true });
  }

  /** The command line that runs a program inside. */
  inside(...command: string[]): string[] {
    const enter = ["nsenter", `--target=${this.holder?.pid}`, "--mount"];
    const bare = ["env", "-i", "PATH=/usr/sbin:/usr/bin:/sbin:/bin"];
    return [...enter, "chroot", `${this.folder}/root`, ...bare, ...command];
  }

  /** The path by which this process reaches a file inside. */
  outside(path: string): string {
    return `/proc/${this.holder?.pid}/root${this.folder}/root${path}`;
  }

  attempt(script: string) {
    const [program = "", ...args] = this.inside("sh", "-ec", script);
    return spawnSync(program, args, { encoding: "utf8", input: "" });
  }

  /** Returns the output of a script that must succeed. */
  run(script: string): string {
    const { status, stdout, stderr } = this.attempt(script);
    if (status !== 0) throw new Error(`${script} failed:\n${stdout}${stderr}`);
    return stdout.trim();
  }
}
