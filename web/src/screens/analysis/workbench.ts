import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Engine } from "../../engine/engine.ts";
import { Replay } from "../../engine/replay.ts";
import { MoveEntry } from "../../table/move_entry.ts";
import {
  asMainLine,
  leaf,
  lineThrough,
  type MoveNode,
  nodeAt,
  type Path,
  promoted,
  update,
  withMove,
  withoutMove,
} from "./move_tree.ts";
import type { Study } from "./study.ts";

/** A study, and the place in it that the board shows. */
export interface Page {
  study: Study;
  path: Path;
}

/** Pages share all but the nodes that differ, so even this many take little memory. */
const UNDO_DEPTH = 200;

/** The analysis board's work: a study, the place in it, and the changes that can be undone. */
export class Workbench {
  readonly engine: Engine;
  readonly entry: MoveEntry;

  readonly #page: Signal<Page>;
  readonly #past = signal<readonly Page[]>([]);
  readonly #future = signal<readonly Page[]>([]);
  /** The line that was last gone into, which stepping back does not leave. */
  readonly #trail = signal<Path>([]);
  #replay: { setup: Study["setup"]; replay: Replay } | undefined;

  readonly study = computed((): Study => this.#page.value.study);
  readonly path = computed((): Path => this.#page.value.path);
  readonly node = computed(() => nodeAt(this.study.value.root, this.path.value) ?? leaf());
  readonly mainLine = computed(() => lineThrough(this.study.value.root, []));
  readonly canUndo = computed(() => this.#past.value.length > 0);
  readonly canRedo = computed(() => this.#future.value.length > 0);

  /** The whole line that the shown position lies on. */
  readonly line = computed(() => {
    const [path, trail, { root }] = [this.path.value, this.#trail.value, this.study.value];
    const onTrail = path.every((action, index) => trail[index] === action) && nodeAt(root, trail);
    return lineThrough(root, onTrail ? trail : path);
  });

  readonly start = computed(() => this.#replayed().after([]));
  readonly shown = computed(() => this.#replayed().after(this.path.value));
  readonly record = computed(() => this.#replayed().record(this.mainLine.value));

  /** The result that the main line reaches on the board, or else the one that it came with. */
  readonly result = computed(() => {
    const places = this.#replayed().after(this.mainLine.value).outcome?.places;
    if (!places) return this.study.value.result;
    if (places[0] === places[1]) return "1/2-1/2";
    return places[0] === 1 ? "1-0" : "0-1";
  });

  constructor(engine: Engine, first: Page) {
    this.engine = engine;
    this.#page = signal(first);
    const legal = computed(() => this.shown.value.legal);
    this.entry = new MoveEntry(legal, (action) => this.play([action]), signal(undefined));
  }

  go(path: Path): void {
    batch(() => {
      this.#trail.value = path;
      this.#show({ study: this.study.peek(), path });
    });
  }

  /** Goes back or forth on the present line. */
  seek(steps: number): void {
    const line = this.line.peek();
    batch(() => {
      this.#trail.value = line;
      this.#show({ study: this.study.peek(), path: line.slice(0, steps) });
    });
  }

  /** Plays moves in any notation from the shown position; or none, and returns the cause. */
  play(texts: readonly string[]): string | undefined {
    let { root } = this.study.peek();
    let path = this.path.peek();
    for (const text of texts) {
      const { diagram, outcome } = this.#replayed().after(path);
      if (outcome) return "the game is over here";
      const step = diagram.read(text);
      if (step instanceof Error) return step.message;
      if (step.ruling) return `“${text}” is not a move`;
      root = withMove(root, path, leaf(step.action, step.notation));
      path = [...path, step.action];
    }
    this.#edit(root, path);
    return undefined;
  }

  promote(): void {
    this.#edit(promoted(this.study.peek().root, this.path.peek()));
  }

  makeMainLine(): void {
    this.#edit(asMainLine(this.study.peek().root, this.path.peek()));
  }

  /** Deletes the shown move and all after it. */
  remove(): void {
    const path = this.path.peek();
    if (path.length > 0) this.#edit(withoutMove(this.study.peek().root, path), path.slice(0, -1));
  }

  comment(comment: string): void {
    if (comment === this.node.peek().comment) return;
    this.#edit(update(this.study.peek().root, this.path.peek(), (node) => ({ ...node, comment })));
  }

  /** Puts another study on the board. Like any change, that can be undone. */
  open(page: Page): void {
    batch(() => {
      this.#past.value = [...this.#past.peek(), this.#page.peek()].slice(-UNDO_DEPTH);
      this.#future.value = [];
      this.#trail.value = page.path;
      this.#show(page);
    });
  }

  readonly undo = () => this.#travel(this.#past, this.#future);
  readonly redo = () => this.#travel(this.#future, this.#past);

  dispose(): void {
    this.#replay?.replay.dispose();
    this.#replay = undefined;
  }

  #edit(root: MoveNode, path = this.path.peek()): void {
    const study = this.study.peek();
    if (root === study.root) {
      this.go(path);
      return;
    }
    const sameGame = lineThrough(root, []).join() === this.mainLine.peek().join();
    this.open({ study: { ...study, root, result: sameGame ? study.result : "*" }, path });
  }

  #travel(from: Signal<readonly Page[]>, to: Signal<readonly Page[]>): void {
    const page = from.peek().at(-1);
    if (!page) return;
    batch(() => {
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), this.#page.peek()];
      this.#show(page);
    });
  }

  #show(page: Page): void {
    this.entry.cancel();
    this.#page.value = page;
  }

  #replayed(): Replay {
    const { setup } = this.study.value;
    if (this.#replay?.setup !== setup) {
      this.dispose();
      this.#replay = { setup, replay: new Replay(this.engine, setup) };
    }
    return this.#replay.replay;
  }
}
