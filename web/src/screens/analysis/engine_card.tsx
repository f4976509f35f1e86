import { AdviceCard, SearchSettingsButton } from "../../advisor/advice_card.tsx";
import { Findings } from "../../advisor/findings.tsx";
import type { LiveSearch } from "../../advisor/live_search.ts";
import { searchSettings } from "../../advisor/search_settings.tsx";
import { flag } from "../../settings/setting.ts";
import { reasonText } from "../table/wording.ts";
import type { Workbench } from "./workbench.ts";

export const engineOn = flag("analysis.engine", true);

/** What the engine makes of the shown position. A press on a move plays its line that far. */
export function EngineCard({ bench, search }: { bench: Workbench; search: LiveSearch }) {
  const at = bench.shown.value;
  const { analysis, busy, failure } = search;
  const note = engineOn.value ? "Scores for White" : "Off";
  const tools = (
    <>
      <SearchSettingsButton />
      <input
        type="checkbox"
        class="switch"
        aria-label="Run the engine"
        checked={engineOn.value}
        onChange={(event) => {
          engineOn.value = event.currentTarget.checked;
        }}
      />
    </>
  );
  return (
    <AdviceCard title="Engine" note={note} busy={busy} tools={tools}>
      {failure && (
        <p class="loss sentence" role="alert">
          {failure}
        </p>
      )}
      {engineOn.value && !failure && (
        <Findings
          {...{ analysis, at }}
          family="chess"
          rows={searchSettings.value.limits.lines}
          waiting={at.outcome ? reasonText(at.outcome.reason) : "Thinking…"}
          onLine={(actions) => bench.play(actions)}
        />
      )}
    </AdviceCard>
  );
}
