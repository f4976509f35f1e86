import "./compass.css";
import { AXES, coordinate, LAYER_NOUNS, layerLabel } from "../../boards/cube/geometry.ts";
import type { MoveEntry } from "../../table/move_entry.ts";

/** For each axis as White sees it: its arrow, where its name stands, and its span. */
const ARMS = [
  { arrow: "M22 78H84m-5-4 5 4-5 4", x: 53, y: 92, span: "a–h" },
  { arrow: "M22 78V20m-4 5 4-5 4 5", x: 28, y: 13, span: "1–8" },
  { arrow: "M22 78 62 47m-6.4 0h6.4l-1.5 6.2", x: 70, y: 40, span: "L1–L8" },
] as const;

/** The three axes, which spell out the name of the cell under the pointer. */
export function Compass({ entry }: { entry: MoveEntry }) {
  const cell = entry.hovered.value ?? entry.picked.value;
  return (
    <figure class="compass">
      <figcaption class="muted">Coordinates</figcaption>
      <svg
        class="card"
        viewBox="0 0 100 100"
        role="img"
        aria-label="Files run to the right, ranks upward, and levels away from you"
      >
        {AXES.map((axis) => {
          const { arrow, x, y, span } = ARMS[axis];
          return (
            <g key={axis}>
              <path d={arrow} />
              <text x={x} y={y}>
                {LAYER_NOUNS[axis]}{" "}
                <tspan>
                  {cell === undefined ? span : layerLabel(axis, coordinate(cell, axis))}
                </tspan>
              </text>
            </g>
          );
        })}
      </svg>
    </figure>
  );
}
