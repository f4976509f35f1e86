import { describe, expect, test } from "vitest";
import { AXES, slices, viewpointOf } from "../../web/src/boards/cube/geometry.ts";
import { clockwiseDegrees, layerTurnText } from "../../web/src/boards/cube/layer_turn.ts";
import { centreOf } from "../../web/src/boards/cube/scene/space.ts";
import { Diagram } from "../../web/src/engine/diagram.ts";
import { loadEngine, orThrow } from "../../web/src/engine/engine.ts";

const start = orThrow(Diagram.read(await loadEngine(), { rules: "classic" }));
const { pieces } = start.view;

describe.each([1, 2, 3, 4, 5, 6])("side %i", (side) => {
  const viewpoint = viewpointOf(side);
  const army = pieces.filter((piece) => piece.side === side).map(({ cell }) => cell);

  test("has its army on the face nearest the camera", () => {
    expect(army.map((cell) => centreOf(cell, viewpoint).z)).toEqual(Array(16).fill(3.5));
  });

  test.each(AXES)("sees every cell once in the boards cut across axis %i", (axis) => {
    const cells = slices(viewpoint, axis).flatMap((slice) => slice.cells);
    expect(cells.toSorted((a, b) => a - b)).toEqual([...Array(512).keys()]);
  });

  test("has its army on the bottom row of boards that cut its face", () => {
    const cuts = AXES.filter((axis) => axis !== viewpoint.forward.axis);
    for (const axis of cuts) {
      const bottom = slices(viewpoint, axis).flatMap((slice) => slice.cells.slice(56));
      expect(bottom).toEqual(expect.arrayContaining(army));
    }
  });

  test.each(AXES)("sees a turn about axis %i spin its board the way that the pieces go", (axis) => {
    const { cells = [] } = slices(viewpoint, axis)[0] ?? {};
    const [topLeft = 0, topRight, bottomLeft] = [cells[0], cells[7], cells[56]];
    for (const amount of ["+", "-"]) {
      const turn = { axis, layer: 0, amount };
      const turned = start.clear().place(topLeft, 1, "R").turnLayer(layerTurnText(turn));
      const corner = clockwiseDegrees(turn, viewpoint) === 90 ? topRight : bottomLeft;
      expect(turned.view.pieces[0]?.cell).toBe(corner);
    }
  });
});
