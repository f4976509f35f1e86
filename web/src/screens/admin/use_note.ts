import { useClient } from "../../client.ts";
import { privateNote } from "../../people/private_notes.ts";

/** Work in hand, which outlasts a reload and a change of section, but not a logout. */
export function useNote<Value>(name: string) {
  return privateNote<Value>(useClient().account.value ?? "", `admin.${name}`);
}
