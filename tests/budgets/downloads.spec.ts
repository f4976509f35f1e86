import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { root } from "../server/support/server.ts";

const ASSETS = join(root, "build/web/assets");
const assets = readdirSync(ASSETS).filter((name) => !/\.(gz|br)$/.test(name));
const named = (start: string) => (name: string) => name.startsWith(start);

const PARTS: Record<string, (name: string) => boolean> = {
  "The rules": named("sixfold_rules"),
  "PGN, game files and opening names": named("sixfold_archive"),
  "The engines": named("sixfold_engine"),
  "The chess network": (name) => name.endsWith(".nnue"),
  "The cube’s network": (name) => name.endsWith(".net"),
  "three.js": (name) => readFileSync(join(ASSETS, name)).includes("WebGLRenderer"),
  "The whole client": () => true,
};

function kilobytes(names: string[], ending: string): number {
  const bytes = names.map((name) => {
    const path = join(ASSETS, name);
    return (statSync(path + ending, { throwIfNoEntry: false }) ?? statSync(path)).size;
  });
  return Math.round(bytes.reduce((sum, size) => sum + size) / 1000);
}

test("each large part is a download of its own", () => {
  for (const [part, belongs] of Object.entries(PARTS)) {
    const names = assets.filter(belongs);
    expect(names, part).not.toEqual([]);
    console.log(
      `${part}: ${kilobytes(names, ".gz")} KB with gzip, ${kilobytes(names, ".br")} KB with Brotli`,
    );
  }
});
