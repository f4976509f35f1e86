import { useLayoutEffect, useRef } from "preact/hooks";
import type { ActionView } from "../../engine/engine.ts";
import type { MoveEntry } from "../../table/move_entry.ts";
import { Piece, pieceName } from "../../ui/piece.tsx";
import { capitalised, toneOf } from "../../ui/sides.tsx";
import { byStrength } from "../promotion_picker.tsx";
import { ignoreHeldEnter, shieldTap } from "../tap_shield.ts";
import { alwaysQueen } from "./chess_settings.tsx";
import { placeOf } from "./squares.ts";

interface Props {
  choices: readonly ActionView[];
  entry: MoveEntry;
  side: number;
  flipped: boolean;
}

/** The four pieces, down the pawn's file, with the queen under the pointer that brought it. */
export function PromotionColumn({ choices, entry, side, flipped }: Props) {
  const column = useRef<HTMLFieldSetElement>(null);
  const sorted = byStrength(choices);
  const [queen] = sorted;
  const { x, y } = placeOf(queen?.arrows[0]?.to ?? 0, flipped);

  useLayoutEffect(() => {
    if (queen && alwaysQueen.value) return entry.confirm(queen);
    const first = column.current?.querySelector("button");
    shieldTap(first);
    const before = document.activeElement;
    first?.focus({ preventScroll: true });
    return () =>
      before instanceof HTMLElement ? before.focus({ preventScroll: true }) : undefined;
  }, []);

  const press = (event: KeyboardEvent) => {
    ignoreHeldEnter(event);
    const named = sorted.find(({ piece }) => piece === event.key.toUpperCase());
    const towardsQueen = y === 0 ? "ArrowUp" : "ArrowDown";
    const focused = document.activeElement;
    if (named && !event.ctrlKey && !event.metaKey) entry.confirm(named);
    else if (event.key === "Escape") entry.cancel();
    else if (event.key.startsWith("Arrow")) {
      const next =
        event.key === towardsQueen ? focused?.previousElementSibling : focused?.nextElementSibling;
      if (next instanceof HTMLElement) next.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  if (alwaysQueen.value) return null;
  return (
    <div class="promotion" role="dialog" aria-label="Promote to" onKeyDown={press}>
      <fieldset ref={column} class={y === 0 ? "" : "upward"} style={{ left: `${x * 12.5}%` }}>
        {sorted.map((choice) => (
          <button
            key={choice.action}
            type="button"
            aria-label={capitalised(pieceName(choice.piece))}
            aria-keyshortcuts={choice.piece}
            onClick={() => entry.confirm(choice)}
          >
            <Piece type={choice.piece} tone={toneOf(side, "chess")} />
          </button>
        ))}
      </fieldset>
      <button type="button" class="veil" aria-label="Cancel" onClick={() => entry.cancel()} />
    </div>
  );
}
