import { batch, computed, signal } from "@preact/signals";
import { cellName } from "../../boards/cell_facts.ts";
import { type LayerTurn, layerTurnText } from "../../boards/cube/layer_turn.ts";
import { turnText } from "../../boards/cube/words.ts";
import { Diagram } from "../../engine/diagram.ts";
import { type Engine, orThrow } from "../../engine/engine.ts";
import { MoveEntry } from "../../table/move_entry.ts";
import { pieceName } from "../../ui/piece.tsx";
import { armyName } from "../../ui/sides.tsx";

export const RULES = "training";

/** What a press on a cell does: "move", "erase", or place a piece of a type such as "Q". */
export type Tool = string;

interface Version {
  diagram: Diagram;
  /** The turn that made it. */
  turn?: LayerTurn;
}

/** A training position under construction. It need not be lawful until it is played. */
export class Editor {
  readonly tool = signal<Tool>("Q");
  /** Whose pieces are placed. */
  readonly side = signal(1);
  /** The cell of the piece that the move tool holds. */
  readonly lifted = signal<number>();
  /** What has been typed in place of the position's text, until it is loaded or dropped. */
  readonly draft = signal<string>();
  /** Why the draft was refused. */
  readonly fault = signal<string>();
  readonly entry: MoveEntry;

  readonly #engine: Engine;
  readonly #start: Diagram;
  readonly #tell: (news: string) => void;
  readonly #past = signal<Version[]>([]);
  readonly #undone = signal<Version[]>([]);

  readonly version = computed((): Version => this.#past.value.at(-1) ?? { diagram: this.#start });
  readonly canUndo = computed(() => this.#past.value.length > 1);
  readonly canRedo = computed(() => this.#undone.value.length > 0);

  /** A `position` that cannot be read becomes the draft. `tell` hears each change in words. */
  constructor(engine: Engine, position: string, tell: (news: string) => void) {
    this.#engine = engine;
    this.#tell = tell;
    this.#start = orThrow(Diagram.read(engine, { rules: RULES }));
    this.#past.value = [{ diagram: (position && this.#read(position)) || this.#start }];
    const press = (cell: number) => {
      this.press(cell);
      return true;
    };
    this.entry = new MoveEntry(signal([]), () => {}, signal(undefined), press);
  }

  get diagram(): Diagram {
    return this.version.value.diagram;
  }

  choose(tool: Tool): void {
    this.tool.value = tool;
    this.lifted.value = undefined;
  }

  /** Placing a piece on its like removes it, so that a slip is mended by a second press. */
  press(cell: number): void {
    const { diagram } = this;
    const [tool, side, name] = [this.tool.peek(), this.side.peek(), cellName(cell, "cube")];
    const there = diagram.view.pieces.find((piece) => piece.cell === cell);
    if (tool === "move") this.#carry(cell, !!there);
    else if (tool === "erase" || (there?.type === tool && there.side === side)) {
      this.#change({ diagram: diagram.remove(cell) }, `${name} is empty.`);
    } else {
      const news = `${armyName(side)} ${pieceName(tool)} on ${name}.`;
      this.#change({ diagram: diagram.place(cell, side, tool) }, news);
    }
  }

  turn(turn: LayerTurn): void {
    const text = layerTurnText(turn);
    this.#change({ diagram: this.diagram.turnLayer(text), turn }, `Turned ${turnText(turn)}.`);
  }

  clear(): void {
    this.#change({ diagram: this.diagram.clear() }, "The cube is empty.");
  }

  reset(): void {
    this.#change({ diagram: this.#start }, "The starting position.");
  }

  /** Shows the draft's position. A refused one changes nothing, and stays to be mended. */
  load(): void {
    const diagram = this.#read(this.draft.peek() ?? this.diagram.position);
    if (!diagram) return;
    this.dropDraft();
    this.#change({ diagram }, "Position loaded.");
  }

  dropDraft(): void {
    this.draft.value = undefined;
    this.fault.value = undefined;
  }

  undo(): void {
    if (!this.canUndo.peek()) return;
    const { diagram } = this;
    this.#travel(this.#past.peek().slice(0, -1), [...this.#undone.peek(), { diagram }], "Undone.");
  }

  redo(): void {
    const next = this.#undone.peek().at(-1);
    if (next)
      this.#travel([...this.#past.peek(), next], this.#undone.peek().slice(0, -1), "Redone.");
  }

  #read(text: string): Diagram | undefined {
    const position = text.trim();
    const read = position
      ? Diagram.read(this.#engine, { rules: RULES, position })
      : new Error("the text is empty");
    if (!(read instanceof Error)) return read;
    this.draft.value = text;
    this.fault.value = read.message;
    return undefined;
  }

  #carry(cell: number, occupied: boolean): void {
    const from = this.lifted.peek();
    const name = cellName(cell, "cube");
    this.lifted.value = from === undefined && occupied ? cell : undefined;
    if (this.lifted.peek() !== undefined) this.#tell(`Picked up from ${name}.`);
    if (from === undefined || from === cell) return;
    this.#change({ diagram: this.diagram.move(from, cell) }, `Moved to ${name}.`);
  }

  #change(version: Version, news: string): void {
    if (version.diagram.position === this.diagram.position) this.#tell("Nothing changed.");
    else this.#travel([...this.#past.peek(), version], [], news);
  }

  #travel(past: Version[], undone: Version[], news: string): void {
    batch(() => {
      this.#past.value = past;
      this.#undone.value = undone;
      this.lifted.value = undefined;
    });
    this.#tell(news);
  }
}
