import "../../ui/workbench.css";
import "./editor.css";
import { CircleAlert, Redo2, Rotate3d, Undo2 } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { CubeBoards } from "../../boards/cube/cube_boards.tsx";
import type { LayerTurn } from "../../boards/cube/layer_turn.ts";
import { TurnPicker } from "../../boards/cube/turn_picker.tsx";
import { useShortcuts } from "../../boards/shortcuts.ts";
import { useClient } from "../../client.ts";
import { type Engine, loadEngine } from "../../engine/engine.ts";
import { announce } from "../../ui/announce.tsx";
import { useLoaded } from "../../ui/lazy.tsx";
import { Loading } from "../../ui/message.tsx";
import { useTitle } from "../../ui/title.ts";
import { Compass } from "../learn/compass.tsx";
import { localPath } from "../local/local_path.ts";
import { useFocusRescue } from "../table/use_focus_rescue.ts";
import { Editor, RULES } from "./editor.ts";
import { Palette } from "./palette.tsx";
import { PositionText } from "./position_text.tsx";

const FIRST_TURN: LayerTurn = { axis: 2, layer: 0, amount: "+" };

function History({ editor }: { editor: Editor }) {
  useShortcuts({
    "Ctrl+z": () => editor.undo(),
    "Ctrl+Shift+z": () => editor.redo(),
    "Ctrl+y": () => editor.redo(),
  });
  const ways = [
    ["Undo", Undo2, editor.canUndo.value, () => editor.undo()],
    ["Redo", Redo2, editor.canRedo.value, () => editor.redo()],
  ] as const;
  return (
    <div class="row">
      {ways.map(([label, Icon, possible, go]) => (
        <button
          key={label}
          type="button"
          class="button icon"
          aria-label={label}
          title={label}
          disabled={!possible}
          onClick={go}
        >
          <Icon />
        </button>
      ))}
      <button type="button" class="button" onClick={() => editor.clear()}>
        Clear
      </button>
      <button type="button" class="button" onClick={() => editor.reset()}>
        Whole army
      </button>
    </div>
  );
}

function PlayFromHere({ editor }: { editor: Editor }) {
  const { position, problems: faults } = editor.diagram;
  // Otherwise the game would begin from another position than the one that was typed.
  const unloaded = editor.draft.value === undefined ? [] : ["Load the text first, or cancel it."];
  const problems = [...faults, ...unloaded];
  const client = useClient();
  const online = client.connection.state.value === "online";
  const openTable = () =>
    client.quickTable({
      rules: RULES,
      position,
      listed: false,
      seats: [{ side: 1, occupant: "me" }],
    });
  return (
    <section class="play-from-here">
      <ul aria-label="Problems" aria-live="polite">
        {problems.map((problem) => (
          <li key={problem}>
            <CircleAlert /> <p class="sentence">{problem}</p>
          </li>
        ))}
      </ul>
      <div class="row">
        <button
          type="button"
          class="button primary"
          disabled={problems.length > 0}
          onClick={() => client.router.go(localPath({ rules: RULES, position, seats: ["me"] }))}
        >
          Play from here
        </button>
        <button
          type="button"
          class="button"
          title={online ? "On the server, where others can watch" : "The server is out of reach"}
          disabled={problems.length > 0 || !online || client.creating.value}
          onClick={openTable}
        >
          At a new table
        </button>
      </div>
    </section>
  );
}

function EditorPage({ engine, position }: { engine: Engine; position: string }) {
  const { router } = useClient();
  const [editor] = useState(() => new Editor(engine, position, announce));
  const [turn, setTurn] = useState(FIRST_TURN);
  const [turning, setTurning] = useState(false);
  const { diagram, turn: turned } = editor.version.value;
  const lifted = editor.lifted.value;
  const snapshot = useMemo(
    () => ({ diagram, view: diagram.view, traces: [], steps: 0 }),
    [diagram],
  );
  const marked = useMemo(() => new Set(lifted === undefined ? [] : [lifted]), [lifted]);
  const [first] = useState(diagram);
  // An address that could not be read stays until there is something to put in its place.
  useEffect(() => {
    if (diagram !== first || !editor.fault.peek()) router.remember({ position: diagram.position });
  }, [diagram]);
  useFocusRescue();
  return (
    <main class="workbench editor">
      <div class="editor-panel">
        <header>
          <h1>Cube editor</h1>
          <p class="muted">
            Choose a piece, then press cells. You play White; the rest stand still.
          </p>
        </header>
        <Palette editor={editor} />
        <History editor={editor} />
        <details onToggle={(event) => setTurning(event.currentTarget.open)}>
          <summary>Turn a layer</summary>
          <div class="row">
            <TurnPicker turn={turn} onChange={setTurn} />
            <button type="button" class="button" onClick={() => editor.turn(turn)}>
              <Rotate3d /> Turn
            </button>
          </div>
        </details>
        <PositionText editor={editor} />
        <PlayFromHere editor={editor} />
      </div>
      <CubeBoards
        editing
        snapshot={snapshot}
        entry={editor.entry}
        side={1}
        marked={marked}
        turning={turning ? turn : undefined}
        turned={turned}
      >
        <Compass entry={editor.entry} />
      </CubeBoards>
    </main>
  );
}

/** Training's editor. Its address always holds the position shown. */
export function EditorScreen({ query }: { query: URLSearchParams }) {
  useTitle("Cube editor");
  const engine = useLoaded(loadEngine);
  return engine ? (
    <EditorPage engine={engine} position={query.get("position") ?? ""} />
  ) : (
    <Loading />
  );
}
