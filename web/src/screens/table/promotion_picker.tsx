import "./promotion_picker.css";
import type { Play } from "../../table/play.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Piece, pieceName } from "../../ui/piece.tsx";
import { capitalised, toneOf } from "../../ui/sides.tsx";

const ORDER = "QRBN";

export function PromotionPicker({ play }: { play: Play }) {
  const { entry } = play;
  const choices = entry.choices.value;
  if (!choices) return null;
  const { view, turn } = play.live.value;
  const pawn = view.pieces.find(({ cell }) => cell === entry.source.value?.from);
  return (
    <Dialog title="Promote to" onClose={() => entry.cancel()}>
      <div class="promotions">
        {choices
          .toSorted((a, b) => ORDER.indexOf(a.piece) - ORDER.indexOf(b.piece))
          .map((choice) => (
            <button key={choice.action} type="button" onClick={() => entry.confirm(choice)}>
              <Piece type={choice.piece} tone={toneOf(pawn?.side ?? turn, play.family)} />
              {capitalised(pieceName(choice.piece))}
            </button>
          ))}
      </div>
    </Dialog>
  );
}
