import { expect, type Locator, type Page } from "@playwright/test";
import * as board from "../../web/src/boards/chess3d/board_space.ts";
import { viewpointOf } from "../../web/src/boards/cube/geometry.ts";
import * as cube from "../../web/src/boards/cube/scene/space.ts";
import { Lens } from "../../web/src/boards/three/lens.ts";
import type { Point } from "../../web/src/boards/three/picking.ts";
import { frame, type Wide } from "../../web/src/boards/three/pose.ts";

// Where things lie on the screen while a 3D view's camera is where it starts.

async function lensOf(canvas: Locator, camera: Lens["camera"], wide: Wide): Promise<Lens> {
  const { width, height } = await canvas.evaluate((element) =>
    element.getBoundingClientRect().toJSON(),
  );
  frame(camera, width / height, wide);
  return new Lens(camera, width, height);
}

async function cubeLens(page: Page): Promise<Lens> {
  await expect(page.locator(".axis-labels span")).toHaveCount(24);
  return lensOf(page.locator(".cube-view canvas"), cube.startCamera(), cube.cubeWide);
}

/** On the canvas of the cube as `side` sees it. */
export async function placeOfCell(page: Page, cell: number, side?: number): Promise<Point> {
  return (await cubeLens(page)).project(cube.centreOf(cell, viewpointOf(side)));
}

/** The same for the square on which the cell's piece would stand. */
export async function placeOfFloor(page: Page, cell: number, side?: number): Promise<Point> {
  return (await cubeLens(page)).project(cube.floorOf(cell, viewpointOf(side)));
}

export async function clickCell(page: Page, cell: number, side?: number): Promise<void> {
  await page.locator(".cube-view canvas").click({ position: await placeOfCell(page, cell, side) });
}

/** On the canvas of the 3D chess board, for a name such as "e4". */
export async function placeOfSquare(page: Page, name: string, flipped = false): Promise<Point> {
  await expect(page.locator(".board-labels span")).toHaveCount(16);
  const canvas = page.locator(".chess-view canvas");
  const lens = await lensOf(canvas, board.startCamera(flipped), board.boardWide);
  const square = "abcdefgh".indexOf(name.charAt(0)) + 8 * (Number(name.charAt(1)) - 1);
  return lens.project(board.centreOf(square));
}
