import "./model_choice.css";
import { useEffect, useState } from "preact/hooks";
import { ChoiceSetting } from "../../settings/controls.tsx";
import { modelSetName, useChosenModels } from "./chosen_models.ts";
import { listModelSets } from "./model_listing.ts";
import { PARTS } from "./model_parts.ts";
import type { ModelSet } from "./model_set.ts";

function tally(set: ModelSet | undefined): string {
  return set ? `${set.shapes.size} of ${PARTS.length} models loaded` : "Loading models…";
}

function Faults({ set }: { set: ModelSet }) {
  return (
    <div class="model-faults">
      <p>Built-in shapes stand in for the rest of “{set.name}”.</p>
      <ul>
        {set.faults.map((fault) => (
          <li key={fault}>{fault}</li>
        ))}
      </ul>
    </div>
  );
}

/** In a corner of a view: how much of the chosen set it shows, and on request why not more. */
export function ModelBadge() {
  const set = useChosenModels();
  if (!modelSetName.value) return null;
  if (!set?.faults.length) return <p class="model-badge">{tally(set)}</p>;
  return (
    <details class="model-badge">
      <summary>{tally(set)}</summary>
      <Faults set={set} />
    </details>
  );
}

/** The names of the server's sets; none while they load, and offline. */
function useSetNames(): string[] {
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => {
    if (!navigator.onLine) return;
    listModelSets().then(
      (sets) => setNames(sets.map(({ name }) => name)),
      () => setNames([]),
    );
  }, []);
  return names;
}

/** The choice between the built-in shapes and the operator's sets, where there is one. */
export function ModelChoice() {
  const chosen = modelSetName.value;
  const names = [...new Set([...useSetNames(), chosen])].filter(Boolean);
  const set = useChosenModels();
  if (names.length === 0) return null;
  return (
    <>
      <ChoiceSetting
        label="3D models"
        hint={chosen ? tally(set) : undefined}
        setting={modelSetName}
        options={[["", "Built in"], ...names.map((name) => [name, name] as const)]}
      />
      {set && set.faults.length > 0 && <Faults set={set} />}
    </>
  );
}
