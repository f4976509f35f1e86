import { singlePress } from "../../boards/single_press.ts";
import type { Play } from "../../table/play.ts";
import { reasonText } from "./wording.ts";

export function DrawClaims({ play }: { play: Play }) {
  const seat = play.seat.value;
  if (!seat || !play.playing.value) return null;
  const { claim } = play.live.value;
  const table = play.id;
  const setAuto = async (box: HTMLInputElement) => {
    await play.send({ type: "table.auto-claim", table, enabled: box.checked });
    box.checked = play.seat.value?.autoClaim ?? false;
  };
  return (
    <div class="draw-claims">
      {claim && (
        <button
          type="button"
          class="button primary"
          onClick={singlePress(() =>
            play.send({ type: "table.claim", table, seq: play.table.value.seq }),
          )}
        >
          Claim a draw: {reasonText(claim).toLowerCase()}
        </button>
      )}
      <label class="inline-field">
        <input
          type="checkbox"
          checked={seat.autoClaim}
          onChange={(event) => setAuto(event.currentTarget)}
        />
        Claim draws for me automatically
      </label>
    </div>
  );
}
