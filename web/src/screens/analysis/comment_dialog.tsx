import { useState } from "preact/hooks";
import { Dialog } from "../../ui/dialog.tsx";
import { nodeAt, type Path } from "./move_tree.ts";
import type { Workbench } from "./workbench.ts";

interface FieldProps {
  bench: Workbench;
  label: string;
  path: Path;
  part: "comment" | "preface";
  autofocus?: boolean;
}

function CommentField({ bench, label, path, part, autofocus }: FieldProps) {
  return (
    <label class="field">
      {label}
      <textarea
        rows={autofocus ? 4 : 2}
        autofocus={autofocus}
        value={nodeAt(bench.game.value.root, path)?.[part]}
        onInput={(event) => bench.comment(path, part, event.currentTarget.value)}
      />
    </label>
  );
}

/** The comments around the shown move. They change as they are typed, so no way out loses them. */
export function CommentDialog({ bench, onClose }: { bench: Workbench; onClose(): void }) {
  const path = bench.path.value;
  const node = bench.node.value;
  const first = nodeAt(bench.game.value.root, path.slice(0, -1))?.children[0];
  // PGN has a place before a move only where a line begins. A promoted one brings its comment along.
  const [prefaced] = useState(path.length > 0 && (node !== first || !!node.preface));
  const opensGame = path.length === 0 || (path.length === 1 && node === first);
  return (
    <Dialog title={`Comment on ${node.notation || "the start"}`} onClose={onClose}>
      <div class="exchange">
        {opensGame && (
          <CommentField
            bench={bench}
            label="Before the game"
            path={[]}
            part="comment"
            autofocus={path.length === 0}
          />
        )}
        {prefaced && (
          <CommentField bench={bench} label="Before the move" path={path} part="preface" />
        )}
        {path.length > 0 && (
          <CommentField bench={bench} label="After the move" path={path} part="comment" autofocus />
        )}
        <div class="row">
          <button type="button" class="button primary" onClick={onClose}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  );
}
