import { Vector3 } from "three";
import { toneOf } from "../../../ui/sides.tsx";
import type { Caption } from "../../three/captions.ts";
import { coordinate, LAYERS, layerLabel, stepsAlong } from "../geometry.ts";
import { layerTurnText } from "../layer_turn.ts";
import type { Frame } from "./frame.ts";
import { farSide } from "./lattice.ts";
import { cellOfInterest, opacityOfLine } from "./marks.ts";
import { others, unit } from "./paint.ts";
import { centreOf, dimensionOf, HALF_CUBE, middleOfLayer } from "./space.ts";
import type { Stack } from "./stacks.ts";

const RULER_OFFSET = HALF_CUBE + 0.35;
/** With more stacks than this in plain view, their names would hide the core. */
const MAX_NAMED_STACKS = 6;

/** The files, ranks and levels, along three edges of the cube or two of a slice shown alone. */
export function rulers(frame: Frame): Caption[] {
  const { viewpoint, axis, layer } = frame.picture;
  const [x, z] = [-farSide(frame, 0) * RULER_OFFSET, -farSide(frame, 2) * RULER_OFFSET];
  const ground = -HALF_CUBE - 0.15;
  const cell = cellOfInterest(frame.picture);
  const alone = frame.look.oneSlice && layer !== undefined;
  const across = dimensionOf(viewpoint, axis);
  const edges = [
    { way: viewpoint.right, at: (along: number) => new Vector3(along, ground, z) },
    { way: viewpoint.up, at: (along: number) => new Vector3(x, along, -z) },
    { way: viewpoint.forward, at: (along: number) => new Vector3(x, ground, -along) },
  ];
  return edges
    .filter(({ way }) => !alone || way.axis !== axis)
    .flatMap(({ way, at }) =>
      LAYERS.map((step) => {
        const value = stepsAlong(way, step);
        const point = at(step + 0.5 - HALF_CUBE);
        if (alone) {
          const offset = middleOfLayer(viewpoint, axis, layer).getComponent(across);
          point.setComponent(across, across === 1 ? offset - 0.5 : offset);
        }
        const current = cell !== undefined && coordinate(cell, way.axis) === value;
        return { at: point, text: layerLabel(way.axis, value), class: current ? "current" : "" };
      }),
    );
}

function chip(at: Vector3, text: string, side: number | undefined): Caption {
  return { at, text, class: side ? `sided tone-${toneOf(side)}` : "note" };
}

function stackChips({ picture, visibility }: Frame, stacks: readonly Stack[]): Caption[] {
  const { view, viewpoint, hovered } = picture;
  const shown = stacks.filter(
    ({ cell, under }) => under.length > 0 && (cell === hovered || visibility.ofCell(cell) === 1),
  );
  const named = shown.length <= MAX_NAMED_STACKS && !visibility.busy;
  return shown.map(({ cell, under }) => {
    const label = view.stacks.find((stack) => stack.cell === cell)?.label;
    const name = label && (named || cell === hovered) ? ` ${label}` : "";
    const at = unit(1, -0.72).add(centreOf(cell, viewpoint));
    return { at, cell, text: `×${under.length + 1}${name}`, class: "stack" };
  });
}

/** The text that belongs to cells, lines and layers, most important first. */
export function chips(frame: Frame, stacks: readonly Stack[]): Caption[] {
  const { viewpoint, stars = [], lines, turns = [] } = frame.picture;
  const above = (cell: number) => unit(1, 0.72).add(centreOf(cell, viewpoint));
  return [
    ...stars.map((cell) => ({ at: centreOf(cell, viewpoint), text: "★", class: "star", cell })),
    ...turns.map((turn) => {
      const corner = middleOfLayer(viewpoint, turn.axis, turn.layer);
      for (const way of others(dimensionOf(viewpoint, turn.axis))) {
        corner.setComponent(way, -farSide(frame, way) * HALF_CUBE);
      }
      return chip(corner, layerTurnText(turn), turn.side);
    }),
    ...lines.flatMap((line) => {
      // A last move's chip shows its side's mark even with no text, for a short arrow is easy to miss.
      const wanted = line.label !== undefined || (line.kind === "last" && line.side !== undefined);
      if (!wanted || opacityOfLine(line, frame) < 0.5) return [];
      const at = line.from < 0 ? unit(1, 0.55).add(above(line.to)) : centreOf(line.from, viewpoint);
      const clearOf = centreOf(line.to, viewpoint);
      const cell = line.from < 0 ? line.to : line.from;
      return [{ ...chip(at, line.label ?? "", line.side), clearOf, cell }];
    }),
    ...stackChips(frame, stacks),
  ];
}
