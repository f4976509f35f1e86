import {
  ArrowUp,
  ArrowUpToLine,
  Eraser,
  MessageSquareText,
  Redo2,
  Trash2,
  Undo2,
} from "lucide-preact";
import { IconButton } from "../../boards/icon_button.tsx";
import { useKeysAfterPointer } from "../../boards/keys_after_pointer.ts";
import { useShortcuts } from "../../boards/shortcuts.ts";
import { singlePress } from "../../boards/single_press.ts";
import { announce } from "../../ui/announce.tsx";
import { useDialog } from "../../ui/dialog.tsx";
import { CommentDialog } from "./comment_dialog.tsx";
import { shapesIn } from "./comment_shapes.ts";
import { branchesOn, neighbour } from "./move_tree.ts";
import type { Workbench } from "./workbench.ts";

/** What can be done to the shown move, and the way back from it. */
export function TreeTools({ bench }: { bench: Workbench }) {
  const commenting = useDialog();
  const { root } = bench.game.value;
  const path = bench.path.value;
  const aside = branchesOn(root, path).length > 0;
  /** A change that is only offered where it applies, and that a screen reader hears of. */
  const when = (applies: boolean, change: () => void, done: string) =>
    applies
      ? () => {
          change();
          announce(done);
        }
      : undefined;
  const promote = when(aside, () => bench.promote(), "Variation promoted");
  const makeMain = when(aside, () => bench.makeMainLine(), "This is now the main line");
  const remove = when(path.length > 0, () => bench.remove(), "Deleted");
  const drawn = shapesIn(bench.node.value.comment).length > 0;
  const erase = when(drawn, () => bench.draw([]), "Rubbed out");
  const undo = when(bench.canUndo.value, bench.undo, "Undone");
  const redo = when(bench.canRedo.value, bench.redo, "Redone");
  const cross = (offset: 1 | -1) => {
    const next = neighbour(root, path, offset);
    return next && (() => bench.go(next));
  };
  const crossings = { ArrowUp: cross(-1), ArrowDown: cross(1) };
  useKeysAfterPointer(crossings);
  useShortcuts({
    ...crossings,
    Delete: remove,
    "Ctrl+z": undo,
    "Ctrl+Shift+z": redo,
    "Ctrl+y": redo,
  });
  return (
    <div class="tree-tools">
      <IconButton icon={ArrowUp} label="Promote the variation" onClick={promote} />
      <IconButton icon={ArrowUpToLine} label="Make it the main line" onClick={makeMain} />
      <IconButton icon={MessageSquareText} label="Comment" onClick={commenting.open} />
      <IconButton icon={Eraser} label="Rub out the arrows" onClick={erase} />
      <IconButton
        icon={Trash2}
        label="Delete from here"
        keys="Delete"
        onClick={remove && singlePress(remove)}
      />
      <span />
      <IconButton icon={Undo2} label="Undo" keys="Ctrl+Z" onClick={undo} />
      <IconButton icon={Redo2} label="Redo" keys="Ctrl+Shift+Z" onClick={redo} />
      {commenting.shown && <CommentDialog bench={bench} onClose={commenting.close} />}
    </div>
  );
}
