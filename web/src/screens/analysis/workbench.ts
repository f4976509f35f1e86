import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Shape } from "../../boards/chess/sketch.ts";
import { borrow, type Engine } from "../../engine/engine.ts";
import { Replay } from "../../engine/replay.ts";
import { MoveEntry } from "../../table/move_entry.ts";
import { type Line, resultOf } from "./address.ts";
import { withShapes } from "./comment_shapes.ts";
import { firstStretch, type GameTree, lastStretch, nodeFor, type Stretch } from "./game_tree.ts";
import {
  actionsOf,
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

/** A game, and the place in it that the board shows. */
export interface Page {
  game: GameTree;
  path: Path;
}

/** Pages share all but the nodes that differ, so even this many take little memory. */
const UNDO_DEPTH = 200;

/** A stretch that counts as changed only when its moves do, and not with each comment. */
function steady(find: () => Stretch) {
  const text = computed(() => JSON.stringify(find()));
  return computed((): Stretch => JSON.parse(text.value));
}

/** One game on the analysis board: its tree, the place in it, and the changes that can be undone. */
export class Workbench {
  readonly engine: Engine;
  readonly entry: MoveEntry;

  readonly #page: Signal<Page>;
  readonly #past = signal<readonly Page[]>([]);
  readonly #future = signal<readonly Page[]>([]);
  /** The line that was last gone into, which stepping back does not leave. */
  readonly #trail = signal<Path>([]);
  /** By the position that each starts from. */
  readonly #replays = new Map<string, Replay>();
  /** The field that the last change was typed into. */
  #typingIn: string | undefined;

  readonly game = computed((): GameTree => this.#page.value.game);
  readonly path = computed((): Path => this.#page.value.path);
  readonly node = computed(() => nodeAt(this.game.value.root, this.path.value) ?? leaf());
  readonly mainLine = computed(() => lineThrough(this.game.value.root, []));
  readonly canUndo = computed(() => this.#past.value.length > 0);
  readonly canRedo = computed(() => this.#future.value.length > 0);

  /** The whole line that the shown position lies on. */
  readonly line = computed(() => {
    const [path, trail, { root }] = [this.path.value, this.#trail.value, this.game.value];
    const onTrail = path.every((key, index) => trail[index] === key) && nodeAt(root, trail);
    return lineThrough(root, onTrail ? trail : path);
  });

  /** The way to the shown position, as the engine can follow it. */
  readonly stretch = steady(() => lastStretch(this.game.value, this.path.value));
  /** As much of the main line as can be reviewed. */
  readonly mainStretch = steady(() => firstStretch(this.game.value, this.mainLine.value));
  readonly #ending = steady(() => lastStretch(this.game.value, this.mainLine.value));
  readonly #opening = steady(() => firstStretch(this.game.value, []));

  readonly start = computed(() => this.#after(this.#opening.value));
  readonly shown = computed(() => this.#after(this.stretch.value));
  readonly record = computed(() => {
    const { setup, actions } = this.mainStretch.value;
    return this.#replayOf(setup).record(actions);
  });
  /** How the main line ends on the board. */
  readonly outcome = computed(() => this.#after(this.#ending.value).outcome);

  /** The result that the game was given. The board decides if there is none, or there is a mate. */
  readonly result = computed(() => {
    const [{ result }, outcome] = [this.game.value, this.outcome.value];
    return result === "*" || outcome?.reason === "checkmate" ? resultOf(outcome?.places) : result;
  });

  /** The shown line as an address holds it. */
  readonly shownLine = computed(
    (): Line => ({
      ...this.game.value.setup,
      actions: actionsOf(this.line.value),
      at: this.path.value.length,
    }),
  );

  constructor(engine: Engine, first: Page) {
    this.engine = engine;
    this.#page = signal(first);
    const legal = computed(() => this.shown.value.legal);
    this.entry = new MoveEntry(legal, (action) => this.play([action]), signal(undefined));
  }

  go(path: Path): void {
    batch(() => {
      this.#trail.value = path;
      this.#show({ game: this.game.peek(), path });
    });
  }

  /** Goes back or forth on the present line. */
  seek(steps: number): void {
    const line = this.line.peek();
    batch(() => {
      this.#trail.value = line;
      this.#show({ game: this.game.peek(), path: line.slice(0, steps) });
    });
  }

  /** Plays moves in any notation from the shown position; or none, and returns the cause. */
  play(texts: readonly string[]): string | undefined {
    const game = this.game.peek();
    let { root } = game;
    let path = this.path.peek();
    for (const text of texts) {
      const { diagram, outcome } = this.#after(lastStretch({ ...game, root }, path));
      if (outcome) return "the game is over here";
      const made = borrow(this.engine.start(diagram.setup), (at) => nodeFor(this.engine, at, text));
      if (made instanceof Error) return made.message;
      const known = nodeAt(root, path)?.children.find(({ action }) => action === made.action);
      if (!known) root = withMove(root, path, made);
      path = [...path, (known ?? made).key];
    }
    this.#edit(root, path);
    return undefined;
  }

  promote(): void {
    this.#edit(promoted(this.game.peek().root, this.path.peek()));
  }

  makeMainLine(): void {
    this.#edit(asMainLine(this.game.peek().root, this.path.peek()));
  }

  /** Deletes the shown move and all after it. */
  remove(): void {
    const path = this.path.peek();
    if (path.length > 0) this.#edit(withoutMove(this.game.peek().root, path), path.slice(0, -1));
  }

  /** Sets the comment after the move at `path`, or the one before it. */
  comment(path: Path, part: "comment" | "preface", text: string): void {
    const game = this.game.peek();
    const root = update(game.root, path, (node) => ({ ...node, [part]: text }));
    this.#change({ ...game, root }, this.path.peek(), `${part} ${path}`);
  }

  /** Sets the arrows and circles of the shown position. */
  draw(shapes: readonly Shape[]): void {
    const redrawn = (node: MoveNode) => ({ ...node, comment: withShapes(node.comment, shapes) });
    const game = this.game.peek();
    const root = update(game.root, this.path.peek(), redrawn);
    this.#change({ ...game, root }, this.path.peek());
  }

  /** An empty value removes the tag. */
  setTag(name: string, value: string): void {
    const game = this.game.peek();
    const index = game.tags.findIndex(([tag]) => tag === name);
    const tag: GameTree["tags"] = value ? [[name, value]] : [];
    const tags = index < 0 ? [...game.tags, ...tag] : game.tags.toSpliced(index, 1, ...tag);
    this.#change({ ...game, tags }, this.path.peek(), name);
  }

  setResult(result: string): void {
    this.#change({ ...this.game.peek(), result }, this.path.peek());
  }

  readonly undo = () => this.#travel(this.#past, this.#future);
  readonly redo = () => this.#travel(this.#future, this.#past);

  /** Frees the engine's memory, which is taken again if the game is shown again. */
  dispose(): void {
    for (const replay of this.#replays.values()) replay.dispose();
    this.#replays.clear();
  }

  #edit(root: MoveNode, path = this.path.peek()): void {
    const game = this.game.peek();
    if (root === game.root) this.go(path);
    else this.#change({ ...game, root }, path);
  }

  /** What is typed into one field without a break is one change to undo. */
  #change(game: GameTree, path: Path, field?: string): void {
    batch(() => {
      if (!field || field !== this.#typingIn) {
        this.#past.value = [...this.#past.peek(), this.#page.peek()].slice(-UNDO_DEPTH);
      }
      this.#future.value = [];
      if (path !== this.path.peek()) this.#trail.value = path;
      this.#show({ game, path });
      this.#typingIn = field;
    });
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
    this.#typingIn = undefined;
    this.#page.value = page;
  }

  #after({ setup, actions }: Stretch) {
    return this.#replayOf(setup).after(actions);
  }

  #replayOf(setup: Stretch["setup"]): Replay {
    const replay = this.#replays.get(setup.position) ?? new Replay(this.engine, setup);
    this.#replays.set(setup.position, replay);
    return replay;
  }
}

export function shownResult(engine: Engine, game: GameTree): string {
  const bench = new Workbench(engine, { game, path: [] });
  const result = bench.result.peek();
  bench.dispose();
  return result;
}
