import { Anchor, Rotate3d } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { PieceTile } from "../../boards/cube/cell_contents.tsx";
import type { SideView, View } from "../../engine/engine.ts";
import type { Play } from "../../table/play.ts";
import { pieceName } from "../../ui/piece.tsx";
import { count } from "../../ui/words.ts";
import { SeatCard } from "./seat_card.tsx";

/** A sign and a figure for the eye, and the same in words for a tooltip and a screen reader. */
function Holding({ words, children }: { words: string; children: ComponentChildren }) {
  return (
    <span class="seat-holding figure" title={words}>
      <span aria-hidden="true">{children}</span>
      <span class="visually-hidden">{words}</span>
    </span>
  );
}

function Holdings({ standing, view }: { standing: SideView; view: View }) {
  const { side, anchors, layerTurns, reserve } = standing;
  if (view.targets.length === 0) return null;
  return (
    <span class="holdings">
      <Holding words={count(anchors, "anchor")}>
        <Anchor /> {anchors}
      </Holding>
      {layerTurns > 0 && (
        <Holding words={`${count(layerTurns, "turn")} of a layer left`}>
          <Rotate3d /> {layerTurns}
        </Holding>
      )}
      {[...Map.groupBy(reserve, (type) => type)].map(([type, { length }]) => (
        <Holding key={type} words={`${count(length, pieceName(type))} in reserve`}>
          <PieceTile side={side} type={type} />
          {length > 1 && length}
        </Holding>
      ))}
    </span>
  );
}

/** Every seat's points and clock, with its anchors, layer turns and reserve where there are any. */
export function CubeSeats({ play }: { play: Play }) {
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
            >
              <Holdings standing={standing} view={view} />
            </SeatCard>
          ),
      )}
    </div>
  );
}
