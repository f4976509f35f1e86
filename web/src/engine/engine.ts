import type { Game, MainModule } from "../../../build/wasm/bin/sixfold_rules.js";
import type { RulesInfo } from "../net/protocol.gen.ts";
import { once } from "./once.ts";

export type {
  Game,
  LocalTable,
  Outcome,
  PieceView,
  SideView,
  Step,
  StepMarks,
  Table,
  TargetView,
  View,
} from "../../../build/wasm/bin/sixfold_rules.js";

/** The rules of every game: engine-core, compiled to WebAssembly. */
export type Engine = MainModule;

export type ActionView = ReturnType<Game["stepView"]>;
export type Arrow = ActionView["arrows"][number];
export type ScoringMove = ReturnType<Engine["scoringMoves"]>[number];
export type Setup = Parameters<Engine["start"]>[0];
export type WholeSetup = ReturnType<Game["setup"]>;

/** The result of a call that the engine may refuse. */
export function orThrow<Value>(result: Value | Error): Value {
  if (result instanceof Error) throw result;
  return result;
}

/** Lends an object of the engine to `use`, and then frees it. A refusal is passed on. */
export function borrow<Handle extends { delete(): void }, Value>(
  handle: Handle | Error,
  use: (handle: Handle) => Value,
): Value | Error {
  if (handle instanceof Error) return handle;
  try {
    return use(handle);
  } finally {
    handle.delete();
  }
}

export const loadEngine = once(async (): Promise<Engine> => {
  const { default: createModule } = await import("../../../build/wasm/bin/sixfold_rules.js");
  return createModule();
});

/** The rules that need no server. */
export function builtInRules(engine: Engine): RulesInfo[] {
  return engine.builtInRules();
}

/** The start that `seed` draws, under rules that draw one (Chess960); else "". */
export function drawStart(engine: Engine, rules: string, seed: number): string {
  return engine.drawStart(rules, seed >>> 0);
}

/** The set-up with every default filled in, as a table's `created` event has it. */
export function completeSetup(engine: Engine, setup: Setup): WholeSetup | Error {
  return borrow(engine.start(setup), (game) => game.setup());
}

/** The laws of a cube game in a few sentences, with the set-up's own numbers. None for chess. */
export function lawsInBrief(engine: Engine, setup: Setup): string[] | Error {
  return borrow(engine.start(setup), (game) => engine.lawsInBrief(game));
}
