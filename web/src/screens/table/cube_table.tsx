import "./cube_table.css";
import { useComputed, useSignal } from "@preact/signals";
import { cellFacts, cellName, describeFacts } from "../../boards/cell_facts.ts";
import { FlatBoards } from "../../boards/cube/flat_boards.tsx";
import { AXES, type Axis, LAYER_NOUNS, viewpointOf } from "../../boards/cube/geometry.ts";
import { FoldedChat } from "../../chat/chat.tsx";
import type { SideView, View } from "../../engine/engine.ts";
import type { Play } from "../../table/play.ts";
import { lazy } from "../../ui/lazy.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { count } from "../../ui/words.ts";
import { AnalyseButton, AnalysisCard } from "./analysis.tsx";
import { CubeActions } from "./cube_actions.tsx";
import { HintCard } from "./hints.tsx";
import { MoveList, ReviewBanner } from "./move_list.tsx";
import { OfferButtons } from "./offers.tsx";
import { PromotionPicker } from "./promotion_picker.tsx";
import { ResultCard } from "./result_card.tsx";
import { SeatCard } from "./seat_card.tsx";
import { StatusLine } from "./status_line.tsx";
import { TableNotices } from "./table_notices.tsx";
import { TableTools } from "./table_tools.tsx";

const CubeView = lazy(
  async () => (await import("../../boards/cube/old_cube_view.tsx")).OldCubeView,
);

const CUTS = AXES.toReversed().map((axis) => [axis, `${LAYER_NOUNS[axis]}s`] as const);

function holdings(standing: SideView, view: View): string[] {
  return [
    view.targets.length > 0 ? count(standing.anchors, "anchor") : "",
    standing.layerTurns > 0 ? count(standing.layerTurns, "turn") : "",
    standing.reserve && `${standing.reserve.length} in reserve`,
  ].filter(Boolean);
}

function Seats({ play }: { play: Play }) {
  const { view } = play.shown.value;
  const { seats } = play.table.value;
  return (
    <div class={`seats of-${seats.length}`}>
      {view.sides.map(
        (standing, index) =>
          seats[index] && (
            <SeatCard
              key={standing.side}
              play={play}
              seat={seats[index]}
              score={count(standing.points, "pt")}
              notes={holdings(standing, view)}
            />
          ),
      )}
    </div>
  );
}

function hint(play: Play): string {
  if (play.entry.preview.value) return "This is how the turn would leave the cube.";
  if (play.entry.source.value) return "Now pick a marked cell.";
  if (play.entry.movable.value.size === 0) return "Drag the cube to look around it.";
  return play.inCheck.value
    ? "Only the outlined pieces can move."
    : "Pick a piece, here or in the cube.";
}

/** Names the cell under the pointer and what stands there; or says what to do next. */
function Readout({ play }: { play: Play }) {
  const facts = useComputed(() => cellFacts(play.shown.value));
  const cell = play.entry.hovered.value;
  if (cell === undefined) return <p class="readout muted">{hint(play)}</p>;
  return (
    <p class="readout">
      <strong>{cellName(cell, "cube")}</strong> {describeFacts(facts.value.get(cell), "cube")}
    </p>
  );
}

export function CubeTable({ play }: { play: Play }) {
  const axis = useSignal<Axis>(2);
  const side = play.seat.value?.side;
  const boards = {
    snapshot: play.shown.value,
    entry: play.entry,
    viewpoint: viewpointOf(side),
    axis: axis.value,
    ownArmies: play.standing(side)?.armies ?? [],
  };
  return (
    <main class="cube-table">
      <div class="overview">
        <div class="heading">
          <StatusLine play={play} />
          <TableTools play={play} />
        </div>
        <Seats play={play} />
        <div class="stage">
          <CubeView {...boards} />
          <ReviewBanner play={play} />
          <TableNotices play={play} />
          <ResultCard play={play} />
        </div>
        <HintCard play={play} />
        <AnalysisCard play={play} />
        <CubeActions play={play} />
        <div class="toolbar">
          <AnalyseButton play={play} />
          <OfferButtons play={play} />
          <FoldedChat id={`table:${play.id}`} seated={side !== undefined} />
        </div>
      </div>
      <div class={`slices ${play.inCheck.value ? "in-check" : ""}`}>
        <div class="slices-bar">
          <Readout play={play} />
          <Segmented
            label="Cut the cube into"
            options={CUTS}
            value={axis.value}
            onChange={(chosen) => {
              axis.value = chosen;
            }}
          />
        </div>
        <FlatBoards {...boards}>
          <MoveList play={play} />
        </FlatBoards>
      </div>
      <PromotionPicker play={play} />
    </main>
  );
}
