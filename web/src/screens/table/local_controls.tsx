import { Handshake, Pause, RefreshCw, Play as Resume, Undo2 } from "lucide-preact";
import { singlePress } from "../../boards/single_press.ts";
import type { LocalTable } from "../../table/local_table.ts";
import type { Play } from "../../table/play.ts";
import { HintButton } from "./hints.tsx";

function PauseButton({ table }: { table: LocalTable }) {
  const paused = table.paused.value;
  return (
    <button
      type="button"
      class="button quiet"
      onClick={() => (paused ? table.resume() : table.pause())}
    >
      {paused ? <Resume /> : <Pause />} {paused ? "Resume" : "Pause"}
    </button>
  );
}

function FollowButton({ table: { followsTurn } }: { table: LocalTable }) {
  return (
    <button
      type="button"
      class="button quiet"
      title="Show the boards from the side of whoever is to move"
      aria-pressed={followsTurn.value}
      onClick={() => {
        followsTurn.value = !followsTurn.value;
      }}
    >
      <RefreshCw /> Auto-flip
    </button>
  );
}

/** What takes the place of offers in a local game, where there is nobody else to ask. */
export function LocalButtons({ play, table }: { play: Play; table: LocalTable }) {
  const { status, seq } = play.table.value;
  const playing = play.playing.value;
  const chess = play.family === "chess";
  const undo = () => {
    play.review(Infinity);
    table.undo();
  };
  const stop = () => play.send({ type: "table.offer", table: play.id, seq, offer: "stop" });
  return (
    <div class="toolbar offer-buttons">
      {playing && <HintButton play={play} />}
      {play.seat.value && (
        <button
          type="button"
          class="button quiet"
          disabled={!table.canUndo.value}
          onClick={singlePress(undo)}
        >
          <Undo2 /> Undo
        </button>
      )}
      {status === "playing" && table.canStop.value && (play.hotSeat || !chess) && (
        <button type="button" class="button quiet" onClick={singlePress(stop)}>
          <Handshake /> {chess ? "Agree a draw" : "End the game"}
        </button>
      )}
      {status === "playing" && !playing && <PauseButton table={table} />}
      {playing && play.hotSeat && <FollowButton table={table} />}
    </div>
  );
}

export function AiFailure({ table }: { table: LocalTable }) {
  if (!table.failure.value) return null;
  return (
    <li class="urgent">
      <span role="alert">The AI cannot move: {table.failure.value}.</span>
      <button type="button" class="button" onClick={() => table.resume()}>
        Try again
      </button>
    </li>
  );
}
