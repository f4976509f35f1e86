import { useSignal } from "@preact/signals";
import { Lightbulb } from "lucide-preact";
import { useClient } from "../../client.ts";
import type { Play } from "../../table/play.ts";
import { AdviceCard } from "./advice_card.tsx";

export function HintButton({ play }: { play: Play }) {
  const client = useClient();
  const engine = useSignal("");
  const asking = useSignal(false);
  const { created } = play.table.value;
  if (created.rated) return null;
  const engines = client.enginesFor(created.rules);

  const ask = async () => {
    const at = play.live.value;
    asking.value = true;
    const answer = await client.connection.request({
      type: "table.hint",
      table: play.id,
      seq: play.table.value.seq,
      engine: engine.value || undefined,
    });
    asking.value = false;
    if (answer.type === "ack") play.advice.value = answer.hint && { ...answer.hint, at };
    // A player who has moved meanwhile no longer cares.
    else if (answer.code !== "stale") client.notice.value = { text: answer.message };
  };
  return (
    <>
      <button
        type="button"
        class="button quiet"
        title="Everyone at the table is told that you had a hint"
        disabled={asking.value || !play.myTurn.value || play.reviewing.value}
        onClick={ask}
      >
        <Lightbulb /> Hint
      </button>
      {engines.length > 0 && (
        <select
          class="hint-engine"
          aria-label="Engine for hints"
          value={engine.value}
          onChange={(event) => {
            engine.value = event.currentTarget.value;
          }}
        >
          <option value="">Sixfold</option>
          {engines.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
    </>
  );
}

export function HintCard({ play }: { play: Play }) {
  const advice = play.shownAdvice.value;
  if (!advice || !play.playing.value) return null;
  const close = () => {
    play.advice.value = undefined;
  };
  const title = advice.engine ? `Hint from ${advice.engine}` : "Hint";
  return <AdviceCard play={play} title={title} onClose={close} />;
}
