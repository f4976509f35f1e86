import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export type Fault = "" | "die" | "hang" | "babble" | "cheat" | "no-start";

/** The files of one fake_engine.ts, called "Fake" in the configuration. */
export class FakeEngine {
  readonly #script: string;

  constructor(folder: string) {
    this.#script = join(folder, "fault");
    this.fault = "";
  }

  set fault(fault: Fault) {
    writeFileSync(this.#script, fault);
  }

  get pid(): number {
    return Number(readFileSync(`${this.#script}.pid`, "utf8"));
  }

  get heard(): string {
    return readFileSync(`${this.#script}.heard`, "utf8");
  }

  get toml(): string {
    const args = [join(import.meta.dirname, "fake_engine.ts"), this.#script];
    return `[[engines]]
      name = "Fake"
      program = ${JSON.stringify(process.execPath)}
      arguments = ${JSON.stringify(args)}
    `;
  }
}

export function configure(folder: string, toml: string): string[] {
  const path = join(folder, "sixfold.toml");
  writeFileSync(path, toml);
  return ["--config", path];
}

export const ME = { side: 1, occupant: "me" };

export function aiSeats(sides: string, fields = {}) {
  return Array.from(sides, (side) => ({ side: Number(side), occupant: "ai", ...fields }));
}
