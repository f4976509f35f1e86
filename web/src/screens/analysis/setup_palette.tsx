import type { Signal } from "@preact/signals";
import { Eraser, Hand } from "lucide-preact";
import { Piece, pieceName } from "../../ui/piece.tsx";
import { armyName, toneOf } from "../../ui/sides.tsx";
import { chooseTool, sameTool, type Tool } from "./setup_input.ts";

/** Both sides' pieces, to choose or to drag on to the board, with the hand and the eraser. */
export function SetupPalette({ tool }: { tool: Signal<Tool> }) {
  const choice = (offered: Tool, label: string) => ({
    "aria-label": label,
    "aria-pressed": sameTool(tool.value, offered),
    title: label,
    onClick: () => chooseTool(tool, offered),
  });
  const pieces = (side: number) =>
    Array.from("KQRBNP", (type) => (
      <button
        key={type}
        type="button"
        data-side={side}
        data-type={type}
        {...choice({ side, type }, `${armyName(side, "chess")} ${pieceName(type)}`)}
      >
        <Piece type={type} tone={toneOf(side, "chess")} />
      </button>
    ));
  return (
    <fieldset class="palette" aria-label="Pieces">
      {pieces(1)}
      <button type="button" {...choice("move", "Move pieces")}>
        <Hand />
      </button>
      {pieces(2)}
      <button type="button" {...choice("erase", "Remove pieces")}>
        <Eraser />
      </button>
    </fieldset>
  );
}
