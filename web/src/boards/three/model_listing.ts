import { callApi } from "../../net/api.ts";

type Sets = { models: { name: string; files: Record<string, string> }[] };

/** The operator's model sets, each with the address of every file that it has. */
export async function listModelSets(): Promise<Sets["models"]> {
  return (await callApi<Sets>("GET", "/sets")).models;
}
