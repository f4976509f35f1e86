import { DirectionalLight, HemisphereLight, MathUtils, Mesh, Quaternion, Vector3 } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { type Caption, Captions } from "../three/captions.ts";
import type { Lens } from "../three/lens.ts";
import { lit } from "../three/materials.ts";
import { pick, type Spot } from "../three/picking.ts";
import { pieceHeight } from "../three/piece_set.ts";
import { Stage, type Surface } from "../three/stage.ts";
import { Tween } from "../three/tween.ts";
import { BoardMarks } from "./board_marks.ts";
import {
  boardWide,
  centreOf,
  HALF_BOARD,
  homePose,
  squareHolding,
  startCamera,
} from "./board_space.ts";
import type { ChessPicture, ChessPiece } from "./chess_picture.ts";
import { type Change, changeBetween } from "./journeys.ts";

const LIMITS = { nearest: 7, farthest: 30, lowestDeg: 12, roam: HALF_BOARD };
const UP = new Vector3(0, 1, 0);
const SQUARES = [...Array(64).keys()];
const PIECE_SCALE = 1.3;
const PIECE_RADIUS = 0.27;
const BORDER = 0.42;
const MOVE_MS = 280;
/** How high a moving piece is lifted, in squares. */
const LIFT = { slide: 0.12, leap: 0.7, drag: 0.2 };

function sun(): DirectionalLight {
  const light = new DirectionalLight(0xffffff, 1.7);
  light.position.set(-5, 11, 2.5);
  light.castShadow = true;
  light.shadow.mapSize.setScalar(1024);
  light.shadow.radius = 3;
  light.shadow.normalBias = 0.02;
  Object.assign(light.shadow.camera, { left: -6.5, right: 6.5, top: 6.5, bottom: -6.5, far: 25 });
  return light;
}

/** The ordinary board in three dimensions. */
export class ChessScene extends Stage {
  readonly #marks = new BoardMarks(this.palette);
  readonly #frame = new Mesh(
    new RoundedBoxGeometry(2 * (HALF_BOARD + BORDER), 0.4, 2 * (HALF_BOARD + BORDER), 2, 0.07),
    lit({ specular: 0x222222 }),
  );
  readonly #coordinates: Captions;
  #picture: ChessPicture | undefined;
  #text = "";
  #change: (Change & { tween: Tween }) | undefined;
  #carried: { cell: number; at: Vector3 } | undefined;
  /** The square that a dragged piece was let go on, from which it need not travel again. */
  #dropped: number | undefined;
  #aimed: number | undefined;

  constructor(surface: Surface) {
    super(surface, { camera: startCamera(false), limits: LIMITS, wide: boardWide, detail: 2 });
    this.#coordinates = new Captions(surface.overlay, "board-labels");
    this.renderer.shadowMap.enabled = true;
    this.#frame.position.y = -0.24;
    // The fill rides on the camera, so that Black's view is no darker than White's.
    const fill = new DirectionalLight(0xffffff, 1);
    fill.position.set(0.6, -0.3, 1);
    this.camera.add(fill, fill.target);
    this.scene.add(sun(), new HemisphereLight(0xffffff, 0x6b7288, 1), this.#frame, this.#marks);
  }

  show(picture: ChessPicture): void {
    const before = this.#picture;
    this.#picture = picture;
    const text = JSON.stringify(picture);
    if (text === this.#text) return;
    this.#text = text;
    if (!before) this.orbit.jumpTo(homePose(picture.flipped));
    else if (before.flipped !== picture.flipped) this.resetCamera();
    const change = before && changeBetween(before.pieces, picture.pieces);
    if (change) {
      const dropped = change.origins.delete(this.#dropped ?? -1);
      this.#change = { ...change, taken: dropped ? [] : change.taken, tween: new Tween(MOVE_MS) };
      this.#dropped = undefined;
    }
    this.invalidate();
  }

  /** The square that lies under the pointer, whatever stands in front of it. */
  squareAt(event: PointerEvent): number | undefined {
    const point = this.#onBoard(event);
    return point && squareHolding(point);
  }

  /** The square that a press means: a piece's, or else the one under the pointer. */
  cellAt(event: PointerEvent): number | undefined {
    const { pieces = [], movable } = this.#picture ?? {};
    const ground = this.squareAt(event);
    const { lens } = this;
    const spots = pieces.flatMap(({ cell, type }): Spot[] => {
      const cover = lens.cover(centreOf(cell), PIECE_SCALE * pieceHeight(type), PIECE_RADIUS);
      const role = this.isTarget(cell) ? "target" : movable?.has(cell) ? "movable" : "other";
      // A target's square is pressed through a piece that could not be played anyway.
      const inTheWay = role === "other" && this.isTarget(ground);
      return cover && !inTheWay ? [{ cell, role, opacity: 1, ...cover }] : [];
    });
    for (const cell of SQUARES.filter((square) => this.isTarget(square))) {
      const cover = lens.cover(centreOf(cell), 0, PIECE_RADIUS);
      if (cover) spots.push({ cell, role: "target", opacity: 1, ...cover });
    }
    // Squares are large and leave no gaps, so there is no call to reach.
    return pick(spots, { ...this.pointerOf(event), reach: 0, blur: 0 }, ground);
  }

  isTarget(square: number | undefined): boolean {
    const marks = this.#picture?.marks ?? [];
    return marks.some(
      ({ cell, kind }) => cell === square && (kind === "move" || kind === "capture"),
    );
  }

  aim(square: number | undefined): void {
    if (square === this.#aimed) return;
    this.#aimed = square;
    if (this.#picture?.marks.some(({ kind }) => kind === "held")) this.invalidate();
  }

  /** Has the piece on a square follow the pointer. */
  carry(cell: number, event: PointerEvent): void {
    const at = this.#onBoard(event)?.clampScalar(-HALF_BOARD - BORDER, HALF_BOARD + BORDER);
    this.#dropped = undefined;
    if (at) this.#carried = { cell, at: at.setY(LIFT.drag) };
    this.invalidate();
  }

  /** The carried piece is about to be played to this square. */
  land(square: number): void {
    this.#dropped = square;
  }

  letGo(): void {
    if (this.#carried) this.invalidate();
    this.#carried = undefined;
  }

  resetCamera(): void {
    this.orbit.glideTo(homePose(this.#picture?.flipped ?? false));
  }

  override dispose(): void {
    this.#coordinates.dispose();
    super.dispose();
  }

  protected compose(lens: Lens): boolean {
    if (!this.#picture) return false;
    const { pieces, marks, arrows, coordinates = true } = this.#picture;
    const progress = this.#change?.tween.progress() ?? 1;
    this.#frame.material.color = this.palette.named("scene-frame");
    for (const square of SQUARES) {
      this.tiles.place(centreOf(square), (square + (square >> 3)) % 2 === 0);
    }
    this.#marks.show(marks, arrows, this.isTarget(this.#aimed) ? this.#aimed : undefined);
    for (const piece of pieces) this.#piece(piece, this.#footOf(piece, progress), 1);
    for (const piece of this.#change?.taken ?? []) {
      this.#piece(piece, centreOf(piece.cell), 1 - MathUtils.smoothstep(progress, 0.5, 1));
    }
    this.#coordinates.show(coordinates ? this.#labels() : [], lens);
    return progress < 1;
  }

  #onBoard(event: PointerEvent): Vector3 | undefined {
    return this.lens.onPlane(this.pointerOf(event), UP, new Vector3());
  }

  #footOf({ cell, type }: ChessPiece, progress: number): Vector3 {
    if (this.#carried?.cell === cell) return this.#carried.at;
    const origin = this.#change?.origins.get(cell);
    if (origin === undefined) return centreOf(cell);
    const lift = (type === "N" ? LIFT.leap : LIFT.slide) * Math.sin(Math.PI * progress);
    return centreOf(origin).lerp(centreOf(cell), progress).setY(lift);
  }

  #piece(piece: ChessPiece, at: Vector3, size: number): void {
    const white = piece.side === 1;
    // A knight looks a little towards the enemy, and shows both players its profile.
    const angle = (white ? 0 : Math.PI) - (piece.type === "N" ? 0.35 : 0);
    const colour = this.palette.named(white ? "scene-white-piece" : "scene-black-piece");
    const turn = new Quaternion().setFromAxisAngle(UP, angle);
    this.pieces.place(piece, { at, colour, turn, scale: PIECE_SCALE * size });
  }

  /** On the border that is nearest the camera, and on the one to its left. */
  #labels(): Caption[] {
    const edge = (this.camera.position.z < 0 ? -1 : 1) * (HALF_BOARD + BORDER / 2);
    return [..."abcdefgh"].flatMap((file, index) => [
      { at: centreOf(index).setZ(edge), text: file },
      { at: centreOf(8 * index).setX(-edge), text: String(index + 1) },
    ]);
  }
}
