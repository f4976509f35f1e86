import { computed } from "@preact/signals";
import { type SearchRequest, UNBOUNDED_DEPTH } from "../engine/search.ts";
import { AmountSetting, ChoiceSetting, FlagSetting } from "../settings/controls.tsx";
import { amount, choice, flag } from "../settings/setting.ts";

/** The last place on the slider, which stands for no limit. */
const ANY_DEPTH = 31;

const lines = amount("search.lines", 1, 5, 3);
/** 0 is no limit. */
const seconds = choice("search.seconds", [1, 5, 30, 0], 5);
const depth = amount("search.depth", 1, ANY_DEPTH, ANY_DEPTH);
const evaluation = choice("search.evaluation", ["network", "classical"], "network");
const hashMb = choice("search.hash-mb", [16, 64, 256], 16);
const quiescence = flag("search.quiescence", true);
const table = flag("search.table", true);
const ordering = flag("search.ordering", true);
export const showArrows = flag("search.arrows", true);

/** How the browser's engine is asked to analyse. */
export const searchSettings = computed(
  (): Pick<SearchRequest, "limits" | "options"> => ({
    limits: {
      lines: Math.round(lines.value),
      timeMs: seconds.value * 1000 || undefined,
      depth: depth.value === ANY_DEPTH ? UNBOUNDED_DEPTH : Math.round(depth.value),
    },
    options: {
      evaluation: evaluation.value,
      hashMb: hashMb.value,
      quiescence: quiescence.value,
      table: table.value,
      ordering: ordering.value,
    },
  }),
);

export function SearchSettings() {
  return (
    <>
      <AmountSetting label="Lines" setting={lines} min={1} max={5} />
      <ChoiceSetting
        label="Time for a position"
        setting={seconds}
        options={[
          [1, "1 s"],
          [5, "5 s"],
          [30, "30 s"],
          [0, "No limit"],
        ]}
      />
      <AmountSetting
        label="Greatest depth"
        setting={depth}
        min={1}
        max={ANY_DEPTH}
        format={(plies) => (plies === ANY_DEPTH ? "Any" : String(plies))}
      />
      <ChoiceSetting
        label="Evaluation"
        hint="The one that the search uses"
        setting={evaluation}
        options={[
          ["network", "Neural"],
          ["classical", "Classical"],
        ]}
      />
      <ChoiceSetting
        label="Memory"
        setting={hashMb}
        options={[
          [16, "16 MB"],
          [64, "64 MB"],
          [256, "256 MB"],
        ]}
      />
      <FlagSetting label="Arrows for the best moves" setting={showArrows} />
      <details>
        <summary class="muted">Parts of the search</summary>
        <FlagSetting label="Quiescence" hint="Plays out captures at the end" setting={quiescence} />
        <FlagSetting label="Transposition table" setting={table} />
        <FlagSetting label="Move ordering" setting={ordering} />
      </details>
    </>
  );
}
