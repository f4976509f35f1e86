import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Alg } from "cubing/alg";
import { getPuzzleGeometryByDesc } from "cubing/puzzle-geometry";
import { expect, test } from "vitest";

const program = join(import.meta.dirname, "../../../build/bin/sixfold");

function rubik(...words: string[]): string {
  return execFileSync(program, ["rubik", ...words], { encoding: "utf8", stdio: "pipe" }).trim();
}
