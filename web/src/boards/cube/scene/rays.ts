import { AXES, coordinate } from "../geometry.ts";
import type { Line } from "./picture.ts";

/** Of the traces that leave a cell in one direction, only the longest: it covers the others. */
export function longestRays(traces: readonly Line[]): Line[] {
  const rays = new Map<string, { line: Line; length: number }>();
  for (const line of traces) {
    const steps = AXES.map((axis) => coordinate(line.to, axis) - coordinate(line.from, axis));
    const length = Math.max(...steps.map(Math.abs));
    const way = `${line.from} ${steps.map((step) => step / length)}`;
    if (length > (rays.get(way)?.length ?? 0)) rays.set(way, { line, length });
  }
  return [...rays.values()].map(({ line }) => line);
}
