import { batch, computed, signal } from "@preact/signals";
import type { MoveEntry } from "../../table/move_entry.ts";
import { type Axis, coordinate, type Viewpoint } from "./geometry.ts";
import { type LayerTurn, layerTurnText, readLayerTurn } from "./layer_turn.ts";

/** One of the middle layers, in which every army has pieces at the start. */
const FIRST_LAYER = 2;

/** Previews a layer turn, if it is legal. */
export function proposeTurn(entry: MoveEntry, turn: LayerTurn): void {
  const action = entry.legal.value.find((legal) => legal.action === layerTurnText(turn));
  if (action) entry.propose(action);
}

/**
 * How the cube is cut, for the 3D view and the flat boards alike. While a layer turn is previewed
 * the cut is that turn's, and choosing a layer chooses which one turns.
 */
export class Slicing {
  readonly #entry: MoveEntry;
  readonly #axis = signal<Axis>(2);
  readonly #layer = signal(FIRST_LAYER);
  readonly #chosen = signal(false);
  readonly #turn = computed(() => readLayerTurn(this.#entry.preview.value));

  readonly axis = computed(() => this.#turn.value?.axis ?? this.#axis.value);
  /** The layer that a single board shows, and where the keyboard is. */
  readonly layer = computed(() => this.#turn.value?.layer ?? this.#layer.value);
  /** That layer, if the viewer has asked for it to stand out from the others. */
  readonly chosen = computed(() =>
    this.#turn.value || this.#chosen.value ? this.layer.value : undefined,
  );

  /** At first the boards are the floors of the 3D view, on which the viewer's pawns go up. */
  constructor(entry: MoveEntry, viewpoint: Viewpoint) {
    this.#entry = entry;
    this.#axis.value = viewpoint.up.axis;
  }

  /** Keeps the picked cell in sight. */
  cut(axis: Axis): void {
    const turn = this.#turn.peek();
    const picked = this.#entry.picked.peek();
    if (turn) proposeTurn(this.#entry, { ...turn, axis });
    else if (axis !== this.#axis.peek()) {
      batch(() => {
        this.#axis.value = axis;
        if (picked !== undefined) this.follow(picked);
      });
    }
  }

  choose(layer: number | undefined): void {
    const turn = this.#turn.peek();
    if (turn) proposeTurn(this.#entry, { ...turn, layer: layer ?? turn.layer });
    else {
      batch(() => {
        this.#chosen.value = layer !== undefined;
        if (layer !== undefined) this.#layer.value = layer;
      });
    }
  }

  /** Stays on this layer if it holds any of the cells, and otherwise goes to the first. */
  showOneOf(cells: readonly number[]): void {
    const here = cells.some((cell) => coordinate(cell, this.#axis.peek()) === this.#layer.peek());
    if (!here && cells[0] !== undefined) this.follow(cells[0]);
  }

  follow(cell: number): void {
    if (cell >= 0) this.#layer.value = coordinate(cell, this.#axis.peek());
  }
}
