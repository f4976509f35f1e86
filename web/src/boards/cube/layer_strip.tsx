import "./layer_strip.css";
import { toneOf } from "../../ui/sides.tsx";
import { count } from "../../ui/words.ts";
import { layerLabel, type Slice } from "./geometry.ts";
import type { Sight } from "./sight.ts";

/** What a cell shows on a small map, which has room for one colour. */
function spotOf({ entry, survey, markings }: Sight, cell: number): string | undefined {
  const piece = survey.top(cell);
  const target = entry.targets.value.get(cell)?.[0];
  if (markings.has(cell, "starred")) return "wish";
  if (target) return target.capture ? "threat" : "open";
  if (entry.held.value.has(cell) || markings.has(cell, "picked")) return "taken-up";
  if (markings.has(cell, "reach")) return "within";
  if (markings.has(cell, "checked")) return "threat";
  if (piece) return `man tone-${toneOf(piece.side)}`;
  return survey.facts.get(cell)?.core ? "in-core" : undefined;
}

function MapHover({ sight, cells }: { sight: Sight; cells: number[] }) {
  const index = cells.indexOf(sight.entry.hovered.value ?? -1);
  if (index < 0) return null;
  return <rect class="pointed" x={index % 8} y={index >> 3} width={1} height={1} />;
}

function LayerMap({ sight, slice }: { sight: Sight; slice: Slice }) {
  const { entry, slicing, markings } = sight;
  const { layer, title, cells } = slice;
  const marked = (...names: string[]) =>
    cells.filter((cell) => names.some((name) => markings.has(cell, name))).length;
  const moves = cells.filter((cell) => entry.targets.value.has(cell)).length + marked("reach");
  const alarms = marked("hanging", "checked");
  const starred = marked("starred") > 0;
  const words = [
    title,
    starred && "has a star",
    moves && count(moves, "move"),
    alarms && `${alarms} in danger`,
  ];
  return (
    <button
      type="button"
      class="layer-map"
      aria-label={words.filter(Boolean).join(", ")}
      aria-pressed={slicing.layer.value === layer}
      onClick={() => slicing.choose(layer)}
    >
      <svg viewBox="0 0 8 8" data-map={layer} aria-hidden="true">
        {cells.map((cell, index) => {
          const spot = spotOf(sight, cell);
          return (
            spot && (
              <rect key={cell} class={spot} x={index % 8} y={index >> 3} width={1} height={1} />
            )
          );
        })}
        <MapHover sight={sight} cells={cells} />
      </svg>
      <span class="layer-name">
        {layerLabel(slicing.axis.value, layer)}
        {starred && <span class="move-count starred">★</span>}
        {!starred && moves > 0 && <span class="move-count">{moves}</span>}
        {!starred && moves === 0 && alarms > 0 && <span class="move-count alarm">!</span>}
      </span>
    </button>
  );
}

/** All eight layers as small maps, which show where the targets are and choose the large board. */
export function LayerStrip({ sight }: { sight: Sight }) {
  const asking = sight.highlights.marks.some(({ kind }) => /move|capture|reach/.test(kind));
  return (
    <fieldset class={`layer-strip ${asking ? "asking" : ""}`} aria-label="Layers">
      {sight.slices.map((slice) => (
        <LayerMap key={slice.layer} sight={sight} slice={slice} />
      ))}
    </fieldset>
  );
}
