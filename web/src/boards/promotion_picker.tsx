import "./promotion_picker.css";
import type { ActionView } from "../engine/engine.ts";
import type { Snapshot } from "../engine/replay.ts";
import type { MoveEntry } from "../table/move_entry.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Piece, pieceName } from "../ui/piece.tsx";
import { capitalised, toneOf } from "../ui/sides.tsx";

const ORDER = "QRBN";

/** The promotions from the strongest piece down. */
export function byStrength(choices: readonly ActionView[]): ActionView[] {
  return choices.toSorted((a, b) => ORDER.indexOf(a.piece) - ORDER.indexOf(b.piece));
}

/** Asks what a pawn of the cube becomes, whenever the entry needs to know. */
export function PromotionPicker(props: { entry: MoveEntry; snapshot: Pick<Snapshot, "view"> }) {
  const { entry, snapshot } = props;
  const choices = entry.choices.value;
  if (!choices) return null;
  const pawn = snapshot.view.pieces.findLast(({ cell }) => cell === entry.source.value?.from);
  return (
    <Dialog title="Promote to" onClose={() => entry.cancel()}>
      <div class="promotions">
        {byStrength(choices).map((choice) => (
          <button key={choice.action} type="button" onClick={() => entry.confirm(choice)}>
            <Piece type={choice.piece} tone={toneOf(pawn?.side ?? 1)} />
            {capitalised(pieceName(choice.piece))}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
