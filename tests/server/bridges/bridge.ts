import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { onTestFinished } from "vitest";
import { eventually, root, temporaryFolder } from "../support/server.ts";

const program = resolve(root, process.env.SIXFOLD_BRIDGE ?? "build/bin/sixfold-bridge");

const { ASAN_OPTIONS, UBSAN_OPTIONS, TSAN_OPTIONS } = process.env;
const SANITIZER_OPTIONS = { ASAN_OPTIONS, UBSAN_OPTIONS, TSAN_OPTIONS };

export const QUICK_ENGINE = ["--think-ms", "5", "--hash-mb", "1"];

export function scratchFolder(): string {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The real program, with no token, proxy or certificates from this process's environment. It ends with its test. */
export class Bridge {
  /** Standard output and standard error together. */
  text = "";
  output = "";
  readonly exit: Promise<number | null>;
  private readonly child: ChildProcessWithoutNullStreams;
  private read = 0;

  constructor(args: string[], { env = {}, cwd = root } = {}) {
    const local = args.some((arg) => /(^|\/\/)(127\.0\.0\.1|localhost)(:|$)/.test(arg));
    if (!local) throw new Error("a test must name a loopback address");
    this.child = spawn(program, args, { env: { ...SANITIZER_OPTIONS, ...env }, cwd });
    this.child.stdout.setEncoding("utf8").on("data", (chunk) => {
      this.output += chunk;
      this.text += chunk;
    });
    this.child.stderr.setEncoding("utf8").on("data", (chunk) => {
      this.text += chunk;
    });
    this.exit = new Promise((ended) => this.child.on("close", ended));
    onTestFinished(() => void this.child.kill("SIGKILL"));
  }

  /** Waits for a text anywhere in what it has printed. */
  async says(text: string | RegExp): Promise<void> {
    await eventually(() => this.text).toMatch(text);
  }

  /** Waits for a text on standard output, after the last one that this waited for. */
  async saysNext(text: string): Promise<void> {
    await eventually(() => this.output.slice(this.read)).toContain(text);
    this.read = this.output.indexOf(text, this.read) + text.length;
  }

  type(line: string): void {
    this.child.stdin.write(`${line}\n`);
  }

  endInput(): void {
    this.child.stdin.end();
  }

  interrupt(): void {
    this.child.kill("SIGINT");
  }
}

export function lichess(mode: string, url: string, token: string, ...args: string[]): Bridge {
  const engine = mode === "bot" ? QUICK_ENGINE : [];
  return new Bridge(["lichess", mode, "--url", url, ...engine, ...args], {
    env: { SIXFOLD_LICHESS_TOKEN: token },
  });
}
