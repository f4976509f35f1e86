import type { AssetSet, Sets } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";

/** The operator's model sets, each with the address of every file that it has. */
export async function listModelSets(): Promise<AssetSet[]> {
  return (await callApi<Sets>("GET", "/sets")).models;
}
