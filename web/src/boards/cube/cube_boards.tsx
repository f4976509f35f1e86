import "./cube_boards.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ScoringMove } from "../../engine/engine.ts";
import { useDialog } from "../../ui/dialog.tsx";
import { narrow } from "../../ui/media.ts";
import { PromotionPicker } from "../promotion_picker.tsx";
import { ActionBar, type Reader } from "./action_bar.tsx";
import { BoardsBar } from "./boards_bar.tsx";
import { flatLayout } from "./cube_settings.tsx";
import { CubeStage } from "./cube_stage.tsx";
import { FlatBoards, type Layout } from "./flat_boards.tsx";
import { Inspector } from "./inspector.tsx";
import { Legend, ShortLegend } from "./legend.tsx";
import { type Listing, MoveDock } from "./move_dock.tsx";
import { RecentMoves } from "./recent_moves.tsx";
import { useBoardKeys } from "./use_board_keys.ts";
import { useFollowedMoves, useHintedLayer, useRetreatingKing } from "./use_guidance.ts";
import { type SightProps, useSight } from "./use_sight.ts";

const LAYOUTS = [
  ["one", "One"],
  ["all", "All"],
  ["cube", "3D"],
] as const;

interface Props extends SightProps {
  /** For someone who has a side but no more moves to make, as after the game. */
  watching?: boolean;
  /** Laid over the 3D view; on a phone, over the boards. */
  overlay?: ComponentChildren;
  /** Whose turn it is, for when the 3D view covers the rest of the page. */
  status?: ComponentChildren;
  /** Goes under the 3D view. */
  actions?: ComponentChildren;
  /** The viewer's captures and scoring moves. Without them there is no such list. */
  scoring?: readonly ScoringMove[];
  /** A card that stands where that list opens. */
  intro?: ComponentChildren;
  /** Reads a typed move, where the position alone cannot. */
  read?: Reader;
  /** Takes the place of the list of the latest moves. */
  children?: ComponentChildren;
}

/** The cube in three dimensions and in flat boards, as one selection, with all their controls. */
export function CubeBoards(props: Props) {
  const { watching, overlay, status, actions, scoring, intro, read, children, editing } = props;
  const [listing, setListing] = useState<Listing>("closed");
  const [full, setFull] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const sight = useSight(props);
  const legend = useDialog();
  const phoneLayout = useSignal<Layout>("one");
  const layout = narrow.value ? phoneLayout.value : flatLayout.value;
  const setLayout = (chosen: Layout) => {
    if (narrow.value) phoneLayout.value = chosen;
    else if (chosen !== "cube") flatLayout.value = chosen;
  };
  useBoardKeys(root, sight, {
    onNeedBoard: () => layout === "cube" && setLayout("one"),
    onHelp: legend.open,
    onList: scoring && (() => setListing(listing === "keyed" ? "closed" : "keyed")),
  });
  useFollowedMoves(sight, !!props.queue && layout === "one");
  useRetreatingKing(sight);
  useHintedLayer(sight);

  const { own } = sight.survey;
  const aside = children ?? (!editing && <RecentMoves sight={sight} watching={watching} />);
  const ninth = layout === "all" && !narrow.value;
  const over = overlay && <div class="boards-overlay">{overlay}</div>;
  const controls = own && !editing && !watching && (
    <ActionBar sight={sight} own={own} read={read} />
  );
  const stage = { sight, status, controls, editing, onFull: setFull };
  return (
    <div ref={root} class={`cube-boards shows-${layout}`}>
      <div class="flat-side">
        <BoardsBar
          slicing={sight.slicing}
          layouts={narrow.value ? LAYOUTS : LAYOUTS.slice(0, 2)}
          layout={layout}
          marking={!editing}
          onLayout={setLayout}
          onLegend={legend.open}
        />
        {narrow.value && over}
        {layout === "cube" && <CubeStage {...stage} />}
        <FlatBoards sight={sight} layout={layout}>
          {ninth && <div class="ninth">{aside}</div>}
        </FlatBoards>
        {ninth && !editing && <ShortLegend survey={sight.survey} />}
        {!ninth && <div class="boards-aside">{aside}</div>}
      </div>
      <div class="stage-side">
        {!narrow.value && <CubeStage {...stage}>{over}</CubeStage>}
        <Inspector sight={sight} editing={editing} />
        {scoring && !props.entry.preview.value && (
          <MoveDock sight={sight} moves={scoring} listing={listing} onListing={setListing}>
            {intro}
          </MoveDock>
        )}
        {!full && controls}
        {actions}
      </div>
      <PromotionPicker entry={props.entry} snapshot={props.snapshot} />
      {legend.shown && <Legend survey={sight.survey} onClose={legend.close} />}
    </div>
  );
}
