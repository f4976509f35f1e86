import "./face_editor.css";
import "./holding.css";
import { Check, ChevronLeft, ChevronRight, CircleCheck, PaintBucket, Undo2 } from "lucide-preact";
import { useId } from "preact/hooks";
import { IconButton } from "../../../boards/icon_button.tsx";
import { FacePicture } from "../../../boards/rubik/net.tsx";
import { useShortcuts } from "../../../boards/shortcuts.ts";
import { singlePress } from "../../../boards/single_press.ts";
import type { Cube } from "../../../engine/rubik.ts";
import { count } from "../../../ui/words.ts";
import { SizeSelect } from "../size_select.tsx";
import { FaultList } from "../solve_card.tsx";
import type { Draft } from "./draft.ts";
import { FaceGrid } from "./face_grid.tsx";
import { FACE_NAMES, Holding } from "./holding.tsx";

/** A colour's initial or number paints the cursor's sticker and moves on, as in typing. */
function useTyping(draft: Draft): void {
  const keys = draft.rubik.faces().flatMap(({ colour }, paint) => {
    const type = () => draft.type(paint);
    const initial = colour.charAt(0);
    return [initial, initial.toUpperCase(), `${paint + 1}`].map((key) => [key, type] as const);
  });
  useShortcuts({
    ...Object.fromEntries(keys),
    "Ctrl+z": () => draft.undo(),
    Delete: () => draft.erase(draft.cursor.value),
    Backspace: () => draft.backspace(),
    PageUp: () => draft.visit(draft.stop - 1),
    PageDown: () => draft.visit(draft.stop + 1),
  });
}

function Brushes({ draft }: { draft: Draft }) {
  const name = useId();
  return (
    <fieldset class="brushes" aria-label="Colour">
      {draft.rubik.faces().map(({ colour }, paint) => {
        const used = draft.counts.value[paint] ?? 0;
        return (
          <label key={colour} title={`Key ${colour.charAt(0).toUpperCase()} or ${paint + 1}`}>
            <input
              type="radio"
              name={name}
              aria-label={`${colour}, ${used} of ${draft.area}`}
              checked={draft.brush.value === paint}
              onChange={() => {
                draft.brush.value = paint;
              }}
            />
            <b class={`sticker-${colour}`}>{colour.charAt(0).toUpperCase()}</b>
            <span class={used > draft.area ? "loss" : used === draft.area ? "gain" : "muted"}>
              {used}/<wbr />
              {draft.area}
            </span>
          </label>
        );
      })}
    </fieldset>
  );
}

function Faces({ draft }: { draft: Draft }) {
  const { rubik } = draft;
  return (
    <div class="rubik-net">
      {draft.tour.map((face, stop) => (
        <button
          key={face}
          type="button"
          style={{ gridArea: rubik.faces()[face]?.letter }}
          aria-label={`${FACE_NAMES[face]} face`}
          aria-current={face === draft.face}
          title={FACE_NAMES[face]}
          onClick={() => draft.visit(stop)}
        >
          <FacePicture
            rubik={rubik}
            cube={draft.cube.value}
            face={face}
            marked={draft.faulty.value}
          />
        </button>
      ))}
    </div>
  );
}

interface Props {
  draft: Draft;
  /** The studio's cube, to start from. */
  shown: Cube;
  onApply(cube: Cube): void;
  onClose(): void;
}

/** Copies a real cube, face by face. */
export function FaceEditor({ draft, shown, onApply, onClose }: Props) {
  const { rubik, stop } = draft;
  const cube = draft.cube.value;
  const blanks = draft.counts.value[rubik.blank] ?? 0;
  const ready = blanks === 0 && draft.faults.value.length === 0;
  const visit = (to: number) => (to in draft.tour ? () => draft.visit(to) : undefined);
  useTyping(draft);
  const apply = () => {
    onApply(cube);
    draft.clear();
    onClose();
  };
  return (
    <main class="studio face-editor" data-keys-first>
      <header class="studio-head">
        <h1>Enter a cube</h1>
        <SizeSelect rubik={rubik} size={cube.size} onChange={(size) => draft.resize(size)} />
        <button type="button" class="button" onClick={() => draft.clear()}>
          Clear
        </button>
        <button type="button" class="button" onClick={() => draft.copy(shown)}>
          Copy current cube
        </button>
      </header>
      <div class="studio-side making">
        <Holding draft={draft} />
        <p class="muted typing-hint">
          Pick a colour, then click or drag. Or type the colours' initials row by row, centres too.
          Backspace takes one back.
        </p>
      </div>
      <div class="studio-middle">
        <div class="easel">
          <FaceGrid draft={draft} />
        </div>
        <div class="card paint-box">
          <Brushes draft={draft} />
          <div class="transport">
            <IconButton
              icon={ChevronLeft}
              label="Previous face"
              keys="Page Up"
              onClick={visit(stop - 1)}
            />
            <IconButton
              icon={PaintBucket}
              label="Fill the face's blanks"
              onClick={() => draft.fillFace()}
            />
            <IconButton
              icon={Undo2}
              label="Undo"
              keys="Ctrl+Z"
              onClick={draft.earlier.value.length > 0 ? () => draft.undo() : undefined}
            />
            <button
              type="button"
              class="button"
              aria-disabled={!visit(stop + 1)}
              onClick={visit(stop + 1)}
            >
              Next face <ChevronRight />
            </button>
          </div>
        </div>
      </div>
      <div class="studio-side solving">
        <section class="card studio-card" aria-label="The whole cube">
          <Faces draft={draft} />
          <p class={`verdict ${ready ? "gain" : "muted"}`} role="status">
            {ready && <CircleCheck />}
            {blanks > 0
              ? `${count(blanks, "sticker")} to go`
              : ready
                ? "This cube can be solved."
                : "Check the marked stickers."}
          </p>
          <div class="halves">
            <button type="button" class="button large" onClick={singlePress(onClose)}>
              Close
            </button>
            <button
              type="button"
              class="button large primary"
              disabled={!ready}
              onClick={singlePress(apply)}
            >
              <Check /> Apply
            </button>
          </div>
          <FaultList faults={draft.faults.value} />
        </section>
      </div>
    </main>
  );
}
