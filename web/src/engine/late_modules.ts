/**
 * A first start serves a provisional client while the engines' and the solver's modules are still
 * being built. See `./run`.
 */
export const isProvisional = (): boolean => import.meta.env.MODE === "provisional";

export function requireLateModules(): void {
  if (isProvisional())
    throw new Error("this part of Sixfold is still being built; reload in a minute");
}
