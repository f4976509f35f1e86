import { useEffect, useState } from "preact/hooks";
import { text } from "../../settings/setting.ts";
import type { ModelSet } from "./model_set.ts";

/** The name of one of the operator's sets; empty for the built-in shapes. */
export const modelSetName = text("models", "");

/** Only the latest set is kept, for every view to share. */
let latest: { name: string; set: Promise<ModelSet> } | undefined;

function load(name: string): Promise<ModelSet> {
  if (latest?.name === name) return latest.set;
  const set = import("./model_set.ts").then(
    ({ loadModelSet }) => loadModelSet(name),
    () => ({ name, shapes: new Map(), faults: ["the server cannot be reached"] }),
  );
  latest = { name, set };
  // The cause may pass, so the next view asks again.
  void set.then(({ shapes }) => {
    if (shapes.size === 0 && latest?.set === set) latest = undefined;
  });
  return set;
}

/** The chosen set: undefined while it loads, and when there is none. */
export function useChosenModels(): ModelSet | undefined {
  const name = modelSetName.value;
  const [set, setSet] = useState<ModelSet>();
  useEffect(() => {
    let wanted = true;
    if (name) void load(name).then((loaded) => wanted && setSet(loaded));
    return () => {
      wanted = false;
    };
  }, [name]);
  return set?.name === name ? set : undefined;
}
