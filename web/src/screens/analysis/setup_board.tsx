import "./setup_board.css";
import { type Signal, signal, useSignal } from "@preact/signals";
import { ArrowUpDown, Dices, RotateCcw, Trash2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { cellFacts } from "../../boards/cell_facts.ts";
import { DraggedPiece } from "../../boards/cell_pointer.tsx";
import type { BoardView } from "../../boards/chess/board_view.ts";
import { ChessGrid } from "../../boards/chess/chess_grid.tsx";
import { PieceLayer } from "../../boards/chess/piece_layer.tsx";
import { useShortcuts } from "../../boards/shortcuts.ts";
import { Diagram } from "../../engine/diagram.ts";
import { drawStart, type Engine, orThrow } from "../../engine/engine.ts";
import { MoveEntry } from "../../table/move_entry.ts";
import { Checkbox } from "../../ui/form.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { armyName } from "../../ui/sides.tsx";
import { keyOfRules } from "./address.ts";
import type { GameTree } from "./game_tree.ts";
import { type Tool, useSetupInput } from "./setup_input.ts";
import { SetupPalette } from "./setup_palette.tsx";

const SIDES = [
  [1, "White to move"],
  [2, "Black to move"],
] as const;

const GAMES = [
  ["chess", "Chess"],
  ["chess960", "Chess960"],
] as const;

function Castling({ diagram }: { diagram: Signal<Diagram> }) {
  const rights = diagram.value.castling;
  return (
    <fieldset class="castling">
      <legend>Castling</legend>
      {rights.map(({ side, rook, kingSide, held }) => (
        <Checkbox
          key={rook}
          checked={held}
          onChange={(on) => {
            diagram.value = diagram.value.withCastling(rook, on);
          }}
        >
          {armyName(side, "chess")} {kingSide ? "O-O" : "O-O-O"}
        </Checkbox>
      ))}
      {rights.length === 0 && <p class="muted">No king and rook stand at home.</p>}
    </fieldset>
  );
}

interface Props {
  engine: Engine;
  view: BoardView;
  start: GameTree["setup"];
  onChange(draft: GameTree["setup"]): void;
  /** Gets the new start, or nothing if the person thinks better of it. */
  onDone(setup: GameTree["setup"] | undefined): void;
}

/** The analysis board while a position is set up on it. */
export function SetupBoard({ engine, view, start, onChange, onDone }: Props) {
  const diagram = useMemo(() => signal(orThrow(Diagram.read(engine, start))), []);
  const idle = useMemo(() => new MoveEntry(signal([]), () => {}, signal(undefined)), []);
  const tool = useSignal<Tool>("move");
  /** A FEN as it is being typed, which counts only for the diagram that it was typed over. */
  const typed = useSignal<{ text: string; over: Diagram; fault?: string }>();
  const { listeners, carried, held } = useSetupInput(diagram, tool);
  useShortcuts({ f: view.flip });
  // On a phone, the buttons that lead here and back are far under the board.
  useEffect(() => {
    scrollTo(0, 0);
    return () => scrollTo(0, 0);
  }, []);

  const { position, view: board, turn, setup } = diagram.value;
  const rules = keyOfRules(setup.rules);
  useLayoutEffect(() => onChange({ rules, position }), [rules, position]);
  const draft = typed.value?.over === diagram.value ? typed.value : undefined;
  const problems = draft?.fault ? [draft.fault] : diagram.value.problems;
  const flipped = view.turned.value;
  const facts = useMemo(() => cellFacts({ view: board, traces: [] }), [board]);

  const set = (next: Diagram | Error) => {
    held.value = undefined;
    if (!(next instanceof Error)) diagram.value = next;
  };
  const type = (text: string) => {
    const read = Diagram.read(engine, {
      rules: engine.rulesFor({ rules, position: text }),
      position: text,
    });
    set(read);
    const fault = read instanceof Error ? read.message : undefined;
    typed.value = { text, fault, over: diagram.value };
  };
  const shuffle = () => {
    const drawn = drawStart(engine, "chess960", Math.floor(Math.random() * 2 ** 31));
    set(Diagram.read(engine, { rules: "chess960", position: drawn }));
  };
  const marksOf = (cell: number) => {
    if (cell === held.value) return { classes: ["held", "movable"], words: ["in hand"] };
    return facts.get(cell)?.pieces.length ? { classes: ["movable"] } : undefined;
  };
  const buttons = [
    [RotateCcw, "Start", () => set(Diagram.read(engine, { rules }))],
    [Trash2, "Clear", () => set(diagram.value.clear())],
    [Dices, "Shuffle", shuffle],
    [ArrowUpDown, "Flip", view.flip],
  ] as const;

  return (
    <main class="analysis setup" {...listeners}>
      <div class="heading">
        <h1>Set up a position</h1>
        <p class="muted">
          Drag pieces on and off the board, or choose one and press squares. On a square, typing Q
          puts a white queen and q a black one.
        </p>
      </div>
      <div class="board-area chess-board">
        <ChessGrid entry={idle} {...{ facts, flipped, marksOf }} />
        <PieceLayer pieces={board.pieces} flipped={flipped} held={held.value} still />
        <DraggedPiece carried={carried} />
      </div>
      <div class="side">
        <SetupPalette tool={tool} />
        <div class="card setup-form">
          <div class="setup-buttons">
            {buttons.map(([Icon, text, onClick]) => (
              <button key={text} type="button" class="button" onClick={onClick}>
                <Icon /> {text}
              </button>
            ))}
          </div>
          <Segmented
            label="Side to move"
            options={SIDES}
            value={turn}
            onChange={(side) => set(diagram.value.withTurn(side))}
          />
          <Segmented
            label="Game"
            options={GAMES}
            value={rules}
            onChange={(game) => set(Diagram.read(engine, { rules: game, position }))}
          />
          <Castling diagram={diagram} />
          <label class="field">
            FEN
            <textarea
              rows={2}
              spellcheck={false}
              value={draft?.text ?? position}
              onInput={(event) => type(event.currentTarget.value)}
            />
          </label>
          <ul class="problems" aria-label="Problems" aria-live="polite">
            {problems.map((problem) => (
              <li key={problem} class="sentence">
                {problem}
              </li>
            ))}
          </ul>
          <div class="row">
            <button type="button" class="button" onClick={() => onDone(undefined)}>
              Cancel
            </button>
            <button
              type="button"
              class="button primary"
              disabled={problems.length > 0}
              onClick={() => onDone({ rules, position })}
            >
              Analyse this position
            </button>
          </div>
        </div>
      </div>
    </main>
  );
}
