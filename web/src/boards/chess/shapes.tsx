import type { ReadonlySignal } from "@preact/signals";
import type { Shape } from "./sketch.ts";
import { placeOf } from "./squares.ts";

// In squares.
const SHAFT = 0.085;
const HEAD_WIDTH = 0.25;
const HEAD_LENGTH = 0.4;
const TAIL_GAP = 0.28;
const TIP_GAP = 0.08;
const RADIUS = 0.46;

function Drawn({ shape, flipped }: { shape: Shape; flipped: boolean }) {
  const [from, to] = [placeOf(shape.from, flipped), placeOf(shape.to, flipped)];
  if (shape.from === shape.to) return <circle class={shape.ink} cx={to.x} cy={to.y} r={RADIUS} />;
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - TIP_GAP;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = tip - HEAD_LENGTH;
  const half = (sign: number) => [
    `${TAIL_GAP},${sign * SHAFT}`,
    `${neck},${sign * SHAFT}`,
    `${neck},${sign * HEAD_WIDTH}`,
  ];
  return (
    <polygon
      class={shape.ink}
      points={[...half(1), `${tip},0`, ...half(-1).reverse()].join(" ")}
      transform={`translate(${from.x} ${from.y}) rotate(${degrees})`}
    />
  );
}

interface Props {
  shapes: readonly Shape[];
  /** The shape that is being drawn. */
  stroke: ReadonlySignal<Shape | undefined>;
  flipped: boolean;
}

export function Shapes({ shapes, stroke, flipped }: Props) {
  return (
    <svg class="shapes" viewBox="-0.5 -0.5 8 8" aria-hidden="true">
      {[...shapes, ...(stroke.value ? [stroke.value] : [])].map((shape, index) => (
        <Drawn key={index} shape={shape} flipped={flipped} />
      ))}
    </svg>
  );
}
