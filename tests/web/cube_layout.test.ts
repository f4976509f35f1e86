import { Ray, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { AXES, cellAt, slices, viewpointOf } from "../../web/src/boards/cube/geometry.ts";
import { pickCell } from "../../web/src/boards/cube/scene/picking.ts";
import { centreOf } from "../../web/src/boards/cube/scene/space.ts";
import { loadEngine, orThrow } from "../../web/src/engine/engine.ts";

const { pieces } = orThrow((await loadEngine()).start({ rules: "classic" })).view();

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
});

test("a ray picks the nearer of two cells in line, unless the farther is preferred", () => {
  const viewpoint = viewpointOf(1);
  const [near, far, aside] = [cellAt([2, 0]), cellAt([2, 5]), cellAt([0, 1])];
  const ray = new Ray(new Vector3(-3.5, -3.5, 20), new Vector3(0, 0, -1));
  expect(pickCell(ray, viewpoint, [[aside, far, near]])).toBe(near);
  expect(pickCell(ray, viewpoint, [[far], [near]])).toBe(far);
  expect(pickCell(ray, viewpoint, [[aside]])).toBeUndefined();
});
