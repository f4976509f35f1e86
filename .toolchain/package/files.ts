import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");
export const toolchain = resolve(process.env.TOOLCHAIN ?? "");

/** Where the Debian package puts the tree that the tarball holds. */
export const HOME = "/opt/sixfold";

export function run(program: string, ...args: string[]): string {
  return execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

export function write(path: string, content: string | Buffer, executable = false): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  chmodSync(path, executable ? 0o755 : 0o644);
}

/** Follows a link, and keeps nothing of the mode but whether the file can be run. */
export function copy(from: string, to: string, change = (bytes: Buffer) => bytes): void {
  write(to, change(readFileSync(from)), (statSync(from).mode & 0o100) !== 0);
}
