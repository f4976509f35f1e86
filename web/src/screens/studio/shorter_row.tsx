import { singlePress } from "../../boards/single_press.ts";
import { count } from "../../ui/words.ts";
import type { Shorter } from "./shorter_search.ts";
import type { Studio } from "./studio.ts";

function contentOf(studio: Studio, shorter: Shorter): [string, string?, (() => unknown)?] {
  switch (shorter.state) {
    case "searching":
      return [shorter.progress.step, "Stop", () => studio.shorter.stop()];
    case "offered":
      return [`Shorter: ${count(shorter.moves, "move")}`, "Show it", () => studio.takeShorter()];
    case "stopped":
      return ["There may be a shorter one", "Look", () => studio.shorter.start()];
    case "failed":
      return ["The search for a shorter one failed", "Try again", () => studio.shorter.start()];
    case "shortest":
      return ["This is the shortest that was found"];
  }
}

/** It has one height in every state, so that nothing moves under someone who is stepping. */
export function ShorterRow({ studio }: { studio: Studio }) {
  const shorter = studio.shorter.value;
  if (!shorter) return null;
  const [text, label, onPress] = contentOf(studio, shorter);
  const offered = shorter.state === "offered";
  return (
    <div class="shorter-row">
      <div>
        <p class={`sentence ${offered ? "" : "muted"}`}>{text}</p>
        {shorter.state === "searching" && (
          <progress aria-label={text} value={shorter.progress.done} />
        )}
      </div>
      {onPress && (
        <button
          type="button"
          class={`button ${offered ? "primary" : ""}`}
          onClick={singlePress(onPress)}
        >
          {label}
        </button>
      )}
    </div>
  );
}
