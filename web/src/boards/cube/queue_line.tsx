import { X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { playSound } from "../../sound/sounds.ts";
import type { MoveQueue, QueuedMove } from "../../table/move_queue.ts";
import { announce } from "../../ui/announce.tsx";
import { pieceName } from "../../ui/piece.tsx";
import { singlePress } from "../single_press.ts";
import { nameOf, pieceTitle } from "./words.ts";

/** "knight takes East rook on e4.L3". */
function moveText({ action, mover = "", met }: QueuedMove): string {
  const there = nameOf(action.arrows[0]?.to ?? 0);
  const summary = action.capture && met ? `takes ${pieceTitle(met)} on` : "to";
  return `${pieceName(mover)} ${summary} ${there}`;
}

export function cancelQueued(queue: MoveQueue): void {
  queue.clear();
  announce("Nothing is queued.");
}

/** Tells the ear what `QueueLine` tells the eye. */
export function useQueueNews(queue: MoveQueue | undefined): void {
  const move = queue?.move.value;
  const dropped = queue?.dropped.value;
  useEffect(() => {
    if (move) announce(`Queued: ${moveText(move)}.`);
  }, [move?.action]);
  useEffect(() => {
    if (!dropped) return;
    announce(`Queued move cancelled. ${dropped}`);
    playSound("refused");
  }, [dropped]);
}

/** The queued move and the way to cancel it; or why it was not played. */
export function QueueLine({ queue }: { queue: MoveQueue }) {
  const move = queue.move.value;
  const objection = queue.objection.value;
  if (!move) {
    return (
      <p class="dock-line dropped">
        <span>
          <strong>Queued move cancelled.</strong> {queue.dropped.value}
        </span>
      </p>
    );
  }
  return (
    <p class="dock-line queue-line">
      <span>
        <strong>Queued:</strong> {moveText(move)}
        {objection && <span class="objection">{objection}</span>}
      </span>
      <button
        type="button"
        class="button quiet icon"
        aria-label="Cancel the queued move"
        title="Cancel the queued move (Esc)"
        onClick={singlePress(() => cancelQueued(queue))}
      >
        <X />
      </button>
    </p>
  );
}

export function hasQueueNews(queue: MoveQueue | undefined): queue is MoveQueue {
  return !!(queue?.move.value ?? queue?.dropped.value);
}
