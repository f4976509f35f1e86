import type { MainModule, Sweep } from "../../../build/wasm/bin/sixfold_studio.js";
import { requireLateModules } from "./late_modules.ts";
import { once } from "./once.ts";

/** The Rubik cube's laws, notation, files and solver. Its values are plain, and never change. */
export type Rubik = MainModule;

export type Cube = ReturnType<Rubik["solvedCube"]>;
/** One opaque number for each move. */
export type Moves = Uint32Array;
export type Stage = Parameters<Rubik["writeSolution"]>[1][number];
export type Fault = ReturnType<Rubik["faults"]>[number];
export type Face = ReturnType<Rubik["faces"]>[number];
export type Vector = Face["normal"];
export type Layers = Omit<Sweep, "quarters">;
export type { Sweep };

export const loadRubik = once(async (): Promise<Rubik> => {
  requireLateModules();
  const { default: createModule } = await import("../../../build/wasm/bin/sixfold_studio.js");
  return createModule();
});

export function allSizes({ minSize, maxSize }: Rubik): number[] {
  return Array.from({ length: maxSize - minSize + 1 }, (_, index) => minSize + index);
}

export function joined(parts: readonly Moves[]): Moves {
  const moves = new Uint32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const part of parts) {
    moves.set(part, filled);
    filled += part.length;
  }
  return moves;
}

export function allMoves(stages: readonly Stage[]): Moves {
  return joined(stages.map(({ moves }) => moves));
}
