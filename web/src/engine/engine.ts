import type { Game, MainModule } from "../../../build/wasm/bin/sixfold_rules.js";

export type {
  Game,
  PieceView,
  SideView,
  TargetView,
  View,
} from "../../../build/wasm/bin/sixfold_rules.js";

/** The rules of every game: engine-core, compiled to WebAssembly. */
export type Engine = MainModule;

export type ActionView = ReturnType<Game["stepView"]>;
export type Arrow = ActionView["arrows"][number];
export type Setup = Parameters<Engine["start"]>[0];

/** The result of a call that the engine may refuse. */
export function orThrow<Value>(result: Value | Error): Value {
  if (result instanceof Error) throw result;
  return result;
}

export async function loadEngine(): Promise<Engine> {
  const { default: createModule } = await import("../../../build/wasm/bin/sixfold_rules.js");
  return createModule();
}
