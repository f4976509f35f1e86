import "./flat_boards.css";
import type { ComponentChildren } from "preact";
import { BoardInput } from "../board_input.tsx";
import { FlatArrows } from "./flat_arrows.tsx";
import { LayerStrip } from "./layer_strip.tsx";
import type { Sight } from "./sight.ts";
import { SliceBoard } from "./slice_board.tsx";

/** All eight boards; one large board under small maps; or the maps alone, under the 3D view. */
export type Layout = "all" | "one" | "cube";

interface Props {
  sight: Sight;
  layout: Layout;
  /** Fills the ninth place beside eight boards. */
  children?: ComponentChildren;
}

export function FlatBoards({ sight, layout, children }: Props) {
  const { entry, survey, slicing, slices } = sight;
  const inCheck = survey.ownChecks.length > 0;
  const shown = slices.filter(
    ({ layer }) => layout === "all" || (layout === "one" && layer === slicing.layer.value),
  );
  return (
    <BoardInput
      class={`flat-boards ${layout} ${inCheck ? "in-check" : ""}`}
      family="cube"
      facts={survey.facts}
      entry={entry}
    >
      {layout !== "all" && <LayerStrip sight={sight} />}
      {shown.map((slice) => (
        <SliceBoard key={slice.title} sight={sight} slice={slice} alone={layout === "one"} />
      ))}
      {children}
      <FlatArrows sight={sight} layout={layout} />
    </BoardInput>
  );
}
