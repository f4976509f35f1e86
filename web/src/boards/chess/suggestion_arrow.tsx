import type { Arrow } from "../../engine/engine.ts";

// In squares.
const SHAFT = 0.09;
const HEAD_WIDTH = 0.26;
const HEAD_LENGTH = 0.42;
const GAP = 0.22;

/** An arrow over a board whose `cells` are in reading order. */
export function SuggestionArrow({ arrow, cells }: { arrow: Arrow; cells: readonly number[] }) {
  const centre = (cell: number) => {
    const index = cells.indexOf(cell);
    return { x: (index % 8) + 0.5, y: (index >> 3) + 0.5 };
  };
  const [from, to] = [centre(arrow.from), centre(arrow.to)];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = length - HEAD_LENGTH;
  const half = (sign: number) => [
    `${GAP},${sign * SHAFT}`,
    `${neck},${sign * SHAFT}`,
    `${neck},${sign * HEAD_WIDTH}`,
  ];
  return (
    <svg class="suggestion-arrow" viewBox="0 0 8 8" aria-hidden="true">
      <polygon
        points={[...half(1), `${length},0`, ...half(-1).reverse()].join(" ")}
        transform={`translate(${from.x} ${from.y}) rotate(${degrees})`}
      />
    </svg>
  );
}
