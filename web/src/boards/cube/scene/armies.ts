import {
  CylinderGeometry,
  Group,
  MeshBasicMaterial,
  MeshPhongMaterial,
  PlaneGeometry,
  Vector3,
} from "three";
import type { Arrow } from "../../../engine/engine.ts";
import type { CellFacts } from "../../cell_facts.ts";
import { Batch } from "./batch.ts";
import type { Palette } from "./palette.ts";
import type { Picture } from "./old_picture.ts";
import { PIECE_TYPES, pieceShape } from "./piece_shapes.ts";
import { centreOf } from "./space.ts";

/** The most that a position may hold. */
const MAX_PIECES = 128;
const PIECE_SCALE = 0.94;
const DISC_HEIGHT = 0.11;
/** The share of a cell that the discs under a stack's top piece may fill. */
const MAX_PILE = 0.45;
/** How far the other pieces dim while one is in hand, so that it and its prey stand out. */
const BYSTANDER_FADE = 0.5;

/** Pieces on their way along arrows, with `progress` from 0 to 1. */
export interface Flight {
  arrows: Arrow[];
  progress: number;
}

/** The pieces, each on a tile of its cell. A stack is its top piece on a disc for each other. */
export class Armies extends Group {
  readonly #palette: Palette;
  readonly #material = new MeshPhongMaterial({ shininess: 45, specular: 0x4a4a4a });
  readonly #pieces = new Map(
    PIECE_TYPES.map((type) => [type, new Batch(pieceShape(type), this.#material, MAX_PIECES)]),
  );
  readonly #discs = new Batch(
    new CylinderGeometry(0.34, 0.34, 0.8, 16),
    this.#material,
    MAX_PIECES,
  );
  readonly #tiles = new Batch(
    new PlaneGeometry(0.92, 0.92).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ transparent: true, opacity: 0.2, depthWrite: false }),
    MAX_PIECES,
  );
  readonly #batches = [...this.#pieces.values(), this.#discs, this.#tiles];

  constructor(palette: Palette) {
    super();
    this.#palette = palette;
    this.add(...this.#batches);
  }

  show(cells: Map<number, CellFacts>, { viewpoint, held, targets }: Picture, flight: Flight): void {
    for (const batch of this.#batches) batch.empty();
    for (const [cell, { pieces }] of cells) {
      const top = pieces.at(-1);
      if (!top) continue;
      const centre = centreOf(cell, viewpoint);
      const foot = centre.clone().setY(centre.y - 0.49);
      this.#tiles.place(foot, this.#palette.side(top.side));

      const under = pieces.slice(0, -1);
      const pile = Math.min(under.length * DISC_HEIGHT, MAX_PILE);
      for (const { side, height } of under) {
        const thickness = pile / under.length;
        const middle = foot.clone().setY(foot.y + (height + 0.5) * thickness);
        this.#discs.place(middle, this.#palette.side(side), new Vector3(1, thickness, 1));
      }

      foot.y += pile;
      const arrow = flight.arrows.find(({ from, to }) => to === cell && from >= 0);
      if (arrow) {
        foot.addScaledVector(centreOf(arrow.from, viewpoint).sub(centre), 1 - flight.progress);
      }
      const scale = PIECE_SCALE * (1 - pile);
      const fade = held.size === 0 || held.has(cell) || targets.has(cell) ? 0 : BYSTANDER_FADE;
      const colour = this.#palette
        .side(top.side)
        .clone()
        .multiplyScalar(1 - fade);
      this.#pieces.get(top.type)?.place(foot, colour, scale);
    }
  }
}
