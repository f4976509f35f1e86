import "./chess_view.css";
import { Focus } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { StageCanvas } from "../three/stage_canvas.tsx";
import { ToolButton } from "../three/tool_button.tsx";
import { useStage } from "../three/use_stage.ts";
import { useGesture } from "../use_gesture.ts";
import { type BoardEvents, boardGestures } from "./board_pointer.ts";
import type { ChessPicture } from "./chess_picture.ts";
import { ChessScene } from "./chess_scene.ts";

interface Props extends ChessPicture, BoardEvents {
  onUnavailable?(): void;
}

/** The ordinary board in three dimensions: click or drag a piece, or drag elsewhere to orbit. */
export function ChessView3d(board: Props) {
  const stage = useStage(ChessScene, board.onUnavailable);
  const { scene } = stage;
  const gesture = useGesture(boardGestures(scene, board));
  const [playable, setPlayable] = useState(false);
  const { pieces, flipped, movable, marks, arrows, coordinates } = board;
  useLayoutEffect(() => scene?.show({ pieces, flipped, movable, marks, arrows, coordinates }));
  const hover = (event: PointerEvent) => {
    if (!scene || event.buttons !== 0) return;
    const cell = scene.cellAt(event);
    scene.aim(cell);
    setPlayable(cell !== undefined && (movable.has(cell) || scene.isTarget(cell)));
  };

  if (stage.state === "unavailable") {
    return <p class="no-webgl">This browser has no WebGL 2, so there is no 3D board.</p>;
  }
  return (
    <div class="scene chess-view">
      <StageCanvas
        stage={stage}
        label="The board in three dimensions"
        class={playable ? "playable" : ""}
        // A click leaves the focus alone, so that the arrow keys go on stepping through the moves.
        onMouseDown={(event) => event.preventDefault()}
        onPointerDown={gesture.down}
        onPointerMove={hover}
        onPointerLeave={() => scene?.aim(undefined)}
      />
      <div class="scene-tools scene-group">
        <ToolButton
          icon={Focus}
          label="Reset the camera"
          shortcut="0"
          onClick={() => scene?.resetCamera()}
        />
      </div>
    </div>
  );
}
