import { useState } from "preact/hooks";
import type { ActionView } from "../../engine/engine.ts";
import type { MoveEntry } from "../../table/move_entry.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { singlePress } from "../single_press.ts";
import { useSteadyPress } from "../steady_press.ts";
import { ignoreHeldEnter } from "../tap_shield.ts";

function PassDialog({ onPass, onClose }: { onPass(): void; onClose(): void }) {
  const press = useSteadyPress("pass", singlePress(onPass));
  return (
    <Dialog title="Pass this turn?" onClose={onClose}>
      <p class="muted">You make no move, and the turn goes on to the next side.</p>
      <div class="row">
        <button type="button" class="button" onClick={onClose}>
          Keep my turn
        </button>
        <button type="button" class="button primary" {...press}>
          Pass
        </button>
      </div>
    </Dialog>
  );
}

/** Asks first, unless there is nothing else to do. The question lapses with the turn. */
export function PassButton({ entry, pass }: { entry: MoveEntry; pass: ActionView | undefined }) {
  const [asked, setAsked] = useState<ActionView>();
  const forced = !!pass && entry.legal.value.length === 1;
  const play = () => {
    setAsked(undefined);
    if (pass) entry.confirm(pass);
  };
  return (
    <>
      <button
        type="button"
        class={`button ${forced ? "primary" : ""}`}
        disabled={!pass}
        onKeyDown={ignoreHeldEnter}
        onClick={forced ? singlePress(play) : () => setAsked(pass)}
      >
        Pass
      </button>
      {pass && asked === pass && <PassDialog onPass={play} onClose={() => setAsked(undefined)} />}
    </>
  );
}
