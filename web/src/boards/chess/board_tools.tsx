import type { Signal } from "@preact/signals";
import { ArrowUpDown, Box, Crosshair, PenLine, Settings2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { SoundSettings } from "../../sound/sound_settings.tsx";
import { Dialog, useDialog } from "../../ui/dialog.tsx";
import { IconButton } from "../icon_button.tsx";
import { useShortcuts } from "../shortcuts.ts";
import type { BoardView } from "./board_view.ts";
import { ChessSettings, solidBoard } from "./chess_settings.tsx";

interface Props {
  view: BoardView;
  /** Whether to offer the view of attacked squares, which is help that a game must not have. */
  attacks?: boolean;
  /** The field for typed moves. */
  children?: ComponentChildren;
}

function switchFor(state: Signal<boolean>) {
  return {
    pressed: state.value,
    onClick: () => {
      state.value = !state.value;
    },
  };
}

export function BoardTools({ view, attacks, children }: Props) {
  const settings = useDialog();
  useShortcuts({ f: view.flip });
  return (
    <div class="board-tools">
      {children}
      <IconButton icon={ArrowUpDown} label="Flip the board" keys="F" onClick={view.flip} />
      <IconButton icon={PenLine} label="Draw arrows" {...switchFor(view.penInHand)} />
      {attacks && (
        <IconButton
          icon={Crosshair}
          label="Show attacked squares"
          {...switchFor(view.showsAttacks)}
        />
      )}
      <IconButton icon={Box} label="3D board" {...switchFor(solidBoard)} />
      <IconButton icon={Settings2} label="Board settings" onClick={settings.open} />
      {settings.shown && (
        <Dialog title="Board settings" onClose={settings.close}>
          <ChessSettings />
          <SoundSettings />
          <a class="muted" href="/settings">
            Themes, pieces and more
          </a>
        </Dialog>
      )}
    </div>
  );
}
