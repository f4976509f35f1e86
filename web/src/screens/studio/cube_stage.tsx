import "../../boards/three/stage.css";
import {
  CircleAlert,
  Keyboard,
  Map as MapIcon,
  Redo2,
  SlidersHorizontal,
  Undo2,
  X,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { IconButton } from "../../boards/icon_button.tsx";
import { Net } from "../../boards/rubik/net.tsx";
import { ToolButton } from "../../boards/three/tool_button.tsx";
import { AmountSetting, ChoiceSetting, FlagSetting } from "../../settings/controls.tsx";
import { useDialog } from "../../ui/dialog.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { KeysDialog, useStudioKeys } from "./keys.tsx";
import { openScript } from "./line.ts";
import { textOfMove } from "./moves_card.tsx";
import { flat, full, gap, letters } from "./preferences.ts";
import type { Studio } from "./studio.ts";

const RubikView = lazy(async () => (await import("../../boards/rubik/rubik_view.tsx")).RubikView);

const BUILDS = [
  [false, "Surface"],
  [true, "Full"],
] as const;

function Look() {
  const percent = (share: number) => `${Math.round(100 * share)}%`;
  return (
    <div class="card studio-look">
      <ChoiceSetting label="Cubies" setting={full} options={BUILDS} />
      <AmountSetting label="Gaps" setting={gap} min={0} max={0.6} step={0.05} format={percent} />
      <FlagSetting label="Face letters" setting={letters} />
    </div>
  );
}

function Notes({ studio }: { studio: Studio }) {
  const note = studio.note.value;
  const dismiss = () => {
    studio.note.value = undefined;
  };
  return (
    <div class="studio-notes" role="status">
      {note && (
        <div class={`card ${note.refused ? "refused" : ""}`}>
          {note.refused && <CircleAlert />}
          <p>{note.text}</p>
          <button type="button" class="button quiet icon" aria-label="Dismiss" onClick={dismiss}>
            <X />
          </button>
        </div>
      )}
    </div>
  );
}

/** The cube, in three dimensions or as a net, and what lies over it. */
export function CubeStage({ studio }: { studio: Studio }) {
  const { rubik } = studio;
  const line = studio.line.value;
  const [webgl, setWebgl] = useState(true);
  const [styling, setStyling] = useState(false);
  const help = useDialog();
  const prefix = useStudioKeys(studio);
  const solid = webgl && !flat.value;
  const solved = rubik.isSolved(line.cube);
  const waiting = openScript(line) && line.at < line.moves.length && !studio.playing.value;
  return (
    <section class="studio-stage" aria-label="Cube">
      {solid ? (
        <RubikView
          rubik={rubik}
          cube={line.cube}
          arrival={studio.arrival.value}
          full={full.value}
          gap={gap.value}
          letters={letters.value}
          counting={prefix !== ""}
          onGrab={() => studio.pause()}
          onTurn={(sweep) => studio.turn(rubik.swept(sweep))}
          onUnavailable={() => setWebgl(false)}
        />
      ) : (
        <div class="flat-cube">
          <Net rubik={rubik} cube={line.cube} />
          {!webgl && <p>This browser has no WebGL, so the cube is unfolded.</p>}
        </div>
      )}
      <div class="studio-state">
        <span class={`pill ${solved ? "playing" : ""}`} role="status" aria-label="State">
          {solved ? "Solved" : "Not solved"}
        </span>
        {prefix && <span class="pill waiting">{prefix}…</span>}
        {waiting && (
          <p class="card next-move">
            <span class="eyebrow">Next</span>
            <strong class="notation">{textOfMove(studio, line.at)}</strong>
          </p>
        )}
      </div>
      <div class={`scene-tools scene-group studio-tools ${solid ? "" : "alone"}`}>
        {webgl && (
          <ToolButton
            icon={MapIcon}
            label="Unfold the cube"
            pressed={flat.value}
            onClick={() => {
              flat.value = !flat.value;
            }}
          />
        )}
        {solid && (
          <ToolButton
            icon={SlidersHorizontal}
            label="Look of the cube"
            expanded={styling}
            onClick={() => setStyling(!styling)}
          />
        )}
        <ToolButton icon={Keyboard} label="Keys and gestures" onClick={help.open} />
      </div>
      <div class="scene-group studio-undo">
        <IconButton
          icon={Undo2}
          label="Undo"
          keys="Ctrl+Z"
          onClick={studio.canUndo ? () => studio.undo() : undefined}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          keys="Ctrl+Shift+Z"
          onClick={studio.canRedo ? () => studio.redo() : undefined}
        />
      </div>
      {solid && styling && <Look />}
      <Notes studio={studio} />
      {help.shown && <KeysDialog onClose={help.close} />}
    </section>
  );
}
