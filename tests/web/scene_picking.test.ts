import { describe, expect, test } from "vitest";
import { cellAt, viewpointOf } from "../../web/src/boards/cube/geometry.ts";
import type { Look } from "../../web/src/boards/cube/scene/look.ts";
import type { Mark, Picture } from "../../web/src/boards/cube/scene/picture.ts";
import { centreOf, cubeWide, floorOf, startCamera } from "../../web/src/boards/cube/scene/space.ts";
import { cellMeant } from "../../web/src/boards/cube/scene/spots.ts";
import { stacksOf } from "../../web/src/boards/cube/scene/stacks.ts";
import { Visibility } from "../../web/src/boards/cube/scene/visibility.ts";
import { Lens } from "../../web/src/boards/three/lens.ts";
import { FINGER, MOUSE, type Point, pick, type Spot } from "../../web/src/boards/three/picking.ts";
import { frame } from "../../web/src/boards/three/pose.ts";
import { loadEngine, orThrow } from "../../web/src/engine/engine.ts";

/** Ten pixels in radius, `x` pixels to the right of the pointer. */
function spot(cell: number, role: Spot["role"], x: number, more: Partial<Spot> = {}): Spot {
  const [foot, head] = [10, -10].map((y) => ({ x, y })) as [Point, Point];
  return { cell, role, foot, head, radius: 10, depth: 20, opacity: 1, ...more };
}

const mouse = { x: 0, y: 0, ...MOUSE };
const finger = { x: 0, y: 0, ...FINGER };

describe("a pointer", () => {
  test("means the front one of two pieces that it is on", () => {
    expect(pick([spot(1, "other", 0, { depth: 24 }), spot(2, "other", 5)], mouse)).toBe(2);
  });

  test("means the nearer of two targets, however deep they lie", () => {
    expect(pick([spot(1, "target", 6), spot(2, "target", 1, { depth: 27 })], mouse)).toBe(2);
  });

  test("reaches a target, and then one's own piece, through what stands in front", () => {
    const row = [spot(1, "other", 0), spot(2, "movable", 4, { depth: 23 })];
    expect(pick(row, mouse)).toBe(2);
    expect(pick([...row, spot(3, "target", 8, { depth: 26 })], mouse)).toBe(3);
  });

  test("on one's own piece does not move to a target that is only near", () => {
    expect(pick([spot(1, "target", 13), spot(2, "movable", 8)], mouse)).toBe(2);
  });

  test("on a rival's piece does not move to a target that is only near", () => {
    expect(pick([spot(1, "target", 13), spot(2, "other", 8)], mouse)).toBe(2);
    expect(pick([spot(1, "target", 30), spot(2, "other", 8)], finger)).toBe(2);
  });

  test("on a rival's piece means it rather than one's own beside it", () => {
    expect(pick([spot(1, "movable", 13), spot(2, "other", 8)], mouse)).toBe(2);
  });

  test("means a faded piece only when nothing else is near, and a hidden one never", () => {
    const faded = spot(1, "movable", 0, { opacity: 0.2 });
    expect(pick([faded, spot(2, "other", 15)], mouse)).toBe(2);
    expect(pick([faded], mouse)).toBe(1);
    expect(pick([{ ...faded, opacity: 0 }], mouse)).toBeUndefined();
  });

  test("reaches further as a finger than as a mouse", () => {
    expect(pick([spot(1, "movable", 30)], mouse)).toBeUndefined();
    expect(pick([spot(1, "movable", 30)], finger)).toBe(1);
    expect(pick([spot(1, "movable", 13), spot(2, "other", 8)], finger)).toBe(1);
  });

  test("means the board under it rather than a piece that is only near", () => {
    expect(pick([spot(1, "other", 15)], mouse, 7)).toBe(7);
    expect(pick([spot(1, "other", 5)], mouse, 7)).toBe(1);
  });
});

const game = orThrow((await loadEngine()).start({ rules: "classic" }));
const [view, legal] = [game.view(), game.legalActions()];
const arrows = legal.flatMap((action) => action.arrows);
const viewpoint = viewpointOf(1);

describe.each([
  ["a mouse on a desktop", 760, 680, MOUSE],
  ["a finger on a phone", 344, 330, FINGER],
])("among 96 pieces, %s", (_, width, height, tool) => {
  const camera = startCamera();
  frame(camera, width / height, cubeWide);
  const lens = new Lens(camera, width, height);
  const movable = new Set(arrows.map(({ from }) => from));

  function meant(point: Point, changes: Partial<Picture> = {}, oneSlice = false) {
    const look: Look = { grid: "shell", fade: 0.5, sideMarks: true, oneSlice };
    const picture: Picture = {
      ...{ view, viewpoint, movable, position: "", ownArmies: [1], axis: 1 },
      ...{ layer: undefined, hovered: undefined, marks: [], lines: [], ...changes },
    };
    const visibility = new Visibility(picture, look, 0);
    const scene = { picture, look, lens, visibility };
    return cellMeant({ ...point, ...tool }, scene, stacksOf(picture.view));
  }
  const middleOf = (cell: number) => lens.project(centreOf(cell, viewpoint));
  const footOf = (cell: number) => lens.project(floorOf(cell, viewpoint));

  test("picks each of one's own pieces", () => {
    expect(movable.size).toBe(16);
    expect([...movable].map((cell) => meant(middleOf(cell)))).toEqual([...movable]);
  });

  test("picks the target of every legal move", () => {
    const picked = arrows.map(({ from, to }) => {
      const targets = arrows.filter((arrow) => arrow.from === from);
      const marks = targets.map(({ to: cell }): Mark => ({ cell, kind: "move" }));
      return meant(middleOf(to), { marks });
    });
    expect(picked).toEqual(arrows.map(({ to }) => to));
  });

  test("picks nothing that one slice hides", () => {
    const hidden = cellAt([0, 2], [1, 2], [2, 0]);
    expect(meant(middleOf(hidden), { layer: 7 })).toBe(hidden);
    expect(meant(middleOf(hidden), { layer: 7 }, true)).toBeUndefined();
  });

  test("picks an empty cell of the chosen layer", () => {
    const empty = cellAt([0, 6], [1, 1], [2, 1]);
    expect(meant(footOf(empty), { layer: 1, movable: new Set() })).toBe(empty);
  });

  test("picks an empty cell of the floor in a set-up that has no layer chosen", () => {
    const empty = cellAt([0, 7], [1, 0], [2, 0]);
    expect(meant(footOf(empty), { pickFloor: true })).toBe(empty);
    expect(meant(footOf(empty))).not.toBe(empty);
  });

  describe("with the pieces gone", () => {
    const cell = cellAt([0, 3], [1, 3], [2, 3]);
    const bare = { ...view, pieces: [] };

    test.each(["hint", "focus", "queued"] as const)("picks anywhere in a %s's box", (kind) => {
      const inside = lens.project(centreOf(cell, viewpoint).addScalar(0.2));
      const marks: Mark[] = [{ cell, kind }];
      expect(meant(inside, { view: bare, marks })).toBe(cell);
    });

    test("picks the tile under a target's dot", () => {
      expect(meant(footOf(cell), { view: bare, marks: [{ cell, kind: "move" }] })).toBe(cell);
    });

    test("picks the ghost that an open target waits for", () => {
      const targets = [{ cell, side: 1, type: "Q", anchored: false }];
      expect(meant(footOf(cell), { view: { ...bare, targets } })).toBe(cell);
    });
  });
});
