import { Dialog } from "../../ui/dialog.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { RESULTS } from "./address.ts";
import { resultText } from "./game_facts.ts";
import type { Workbench } from "./workbench.ts";

const TAGS = ["White", "Black", "Event", "Site", "Date", "Round"];
const RESULT_OPTIONS = RESULTS.map((result) => [result, resultText(result) || "None"] as const);

/** The game's players, occasion and result, which change as they are typed. */
export function DetailsDialog({ bench, onClose }: { bench: Workbench; onClose(): void }) {
  const { tags } = bench.game.value;
  const mated = bench.outcome.value?.reason === "checkmate";
  return (
    <Dialog title="Details of the game" onClose={onClose}>
      <div class="exchange">
        <div class="tag-fields">
          {TAGS.map((name) => (
            <label key={name} class="field">
              {name}
              <input
                type="text"
                spellcheck={false}
                placeholder={name === "Date" ? "YYYY.MM.DD" : undefined}
                value={tags.find(([tag]) => tag === name)?.[1] ?? ""}
                onInput={(event) => bench.setTag(name, event.currentTarget.value)}
              />
            </label>
          ))}
        </div>
        {mated ? (
          <p>The main line ends in mate, so the result is {resultText(bench.result.value)}.</p>
        ) : (
          <div class="row">
            <span aria-hidden="true">Result</span>
            <Segmented
              label="Result of the game"
              options={RESULT_OPTIONS}
              value={bench.game.value.result}
              onChange={(result) => bench.setResult(result)}
            />
          </div>
        )}
        <div class="row">
          <button type="button" class="button primary" onClick={onClose}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  );
}
