import { Box3, Mesh } from "three";
import { describe, expect, test } from "vitest";
import { changeBetween } from "../../web/src/boards/chess3d/journeys.ts";
import { AXES, cellAt, coordinate, viewpointOf } from "../../web/src/boards/cube/geometry.ts";
import { layerTurnText } from "../../web/src/boards/cube/layer_turn.ts";
import type { Look } from "../../web/src/boards/cube/scene/look.ts";
import type { Line, Mark } from "../../web/src/boards/cube/scene/picture.ts";
import { longestRays } from "../../web/src/boards/cube/scene/rays.ts";
import { cellHolding, centreOf, spin } from "../../web/src/boards/cube/scene/space.ts";
import { Visibility } from "../../web/src/boards/cube/scene/visibility.ts";
import {
  PIECE_HEIGHTS,
  type PieceType,
  pieceShape,
} from "../../web/src/boards/three/piece_shapes.ts";
import { loadEngine, orThrow, type PieceView } from "../../web/src/engine/engine.ts";

const engine = await loadEngine();

function piecesAfter(rules: string, actions: string[], position?: string): PieceView[] {
  const game = orThrow(engine.start(position ? { rules, position } : { rules }));
  for (const action of actions) orThrow(game.play(action));
  const { pieces } = game.view();
  game.delete();
  return pieces;
}

test.each([1, 2, 3, 4, 5, 6])(
  "side %i sees a layer turn the way that the rules turn it",
  (side) => {
    const viewpoint = viewpointOf(side);
    const named = (pieces: PieceView[]) =>
      pieces.map((at) => `${at.cell} ${at.side}${at.type}`).sort();
    for (const turn of AXES.flatMap((axis) =>
      [..."+-h"].map((amount) => ({ axis, layer: 2, amount })),
    )) {
      const spun = piecesAfter("rubik/1", []).map((piece) => {
        if (coordinate(piece.cell, turn.axis) !== turn.layer) return piece;
        const end = centreOf(piece.cell, viewpoint).applyQuaternion(spin(viewpoint, turn, 1));
        return { ...piece, cell: cellHolding(end, viewpoint) ?? -1 };
      });
      expect(named(spun)).toEqual(named(piecesAfter("rubik/1", [layerTurnText(turn)])));
    }
  },
);

describe("the layers", () => {
  function opacities(layer?: number, look: Partial<Look> = {}, closeness = 0, marks: Mark[] = []) {
    const visibility = new Visibility(
      { axis: 2, layer, marks, lines: [], hovered: undefined },
      { grid: "shell", fade: 0.5, sideMarks: true, oneSlice: false, ...look },
      closeness,
    );
    return [2, 3, 4, 7].map((level) => visibility.ofCell(cellAt([2, level])));
  }

  test("are all opaque with none chosen, or with no fade", () => {
    expect(opacities()).toEqual([1, 1, 1, 1]);
    expect(opacities(2, { fade: 0 })).toEqual([1, 1, 1, 1]);
  });

  test("fade with their distance from the chosen one", () => {
    const row = opacities(2);
    expect(row[0]).toBe(1);
    expect([...new Set(row)].sort().reverse()).toEqual(row);
    expect(row.at(-1)).toBeGreaterThan(0);
  });

  test("fade more as the camera nears", () => {
    const [chosen, next] = opacities(2, {}, 0.5);
    expect(chosen).toBe(1);
    expect(next).toBeLessThan(opacities(2)[1] ?? 0);
  });

  test("vanish around one slice, except their marked cells", () => {
    const prey: Mark = { cell: cellAt([2, 7]), kind: "capture" };
    expect(opacities(2, { oneSlice: true }, 0, [prey])).toEqual([1, 0, 0, 1]);
  });
});

test("a slider's traces are drawn as one ray in each direction", () => {
  const [diagonal, leap] = [1 + 8 + 64, 2 + 8];
  const traces = [1, 3, 2, diagonal, 2 * diagonal, leap].map(
    (to): Line => ({ from: 0, to, kind: "trace" }),
  );
  expect(longestRays(traces).map(({ to }) => to)).toEqual([3, 2 * diagonal, leap]);
});

test.each(Object.keys(PIECE_HEIGHTS) as PieceType[])(
  "%s is as tall as picking takes it",
  (type) => {
    const { min, max } = new Box3().setFromObject(new Mesh(pieceShape(type, 1)));
    expect(min.y).toBeCloseTo(0);
    expect(max.y).toBeCloseTo(PIECE_HEIGHTS[type], 1);
  },
);

describe("on the 3D chess board", () => {
  const position = "r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6 0 1";
  const change = (action: string) =>
    changeBetween(piecesAfter("chess", [], position), piecesAfter("chess", [action], position));

  test("castling moves both king and rook", () => {
    expect(change("e1g1")).toEqual({ origins: new Map().set(6, 4).set(5, 7), taken: [] });
  });

  test("a pawn taken en passant vanishes from its own square", () => {
    expect(change("e5d6")).toMatchObject({ origins: new Map([[43, 36]]), taken: [{ cell: 35 }] });
  });

  test("a promoted piece comes from its pawn's square", () => {
    expect(change("b7a8q")).toMatchObject({ origins: new Map([[56, 49]]), taken: [{ type: "R" }] });
  });

  test("a jump to another position is not animated", () => {
    const jump = changeBetween(piecesAfter("chess", []), piecesAfter("chess", [], position));
    expect(jump).toEqual({ origins: new Map(), taken: [] });
  });
});
