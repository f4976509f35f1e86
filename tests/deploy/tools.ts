import { type ChildProcess, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { root } from "../server/support/server.ts";

type Tool = "nginx" | "prometheus" | "promtool";

/** The program's path, or "" if there is none to be had. TEST_NGINX and so on name another. */
export function findTool(name: Tool): string {
  const named = process.env[`TEST_${name.toUpperCase()}`];
  if (named) return named;
  const script = `ROOT=$PWD; for part in progress activate deploy; do . .toolchain/$part.sh; done
    deploy_tool "$0"`;
  return spawnSync("bash", ["-c", script, name], {
    cwd: root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).stdout.trim();
}

/** Whether to skip the tests that need something. In CI they run, and fail, without it. */
export function lacking(need: unknown): boolean {
  return !need && process.env.CI !== "true";
}

/** For programs that cannot choose a port themselves. Another process may yet take it first. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

export async function terminate(child: ChildProcess | undefined): Promise<void> {
  if (!child || child.exitCode !== null || child.signalCode !== null) return;
  child.kill("SIGTERM");
  await once(child, "exit");
}

/** Changes a deployed file as its operator would. It is a fault if the text is not there. */
export function edited(text: string, changes: [string | RegExp, string][]): string {
  return changes.reduce((result, [from, to]) => {
    const changed = result.replaceAll(from, to);
    if (changed === result) throw new Error(`the file no longer holds ${from}`);
    return changed;
  }, text);
}
