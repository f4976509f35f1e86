import { Handshake, Pause, RefreshCw, Play as Resume, Undo2 } from "lucide-preact";
import { singlePress } from "../../boards/single_press.ts";
import type { LocalSession } from "../../table/local_session.ts";
import type { Play } from "../../table/play.ts";
import { HintButton } from "./hints.tsx";

function PauseButton({ session }: { session: LocalSession }) {
  const paused = session.paused.value;
  return (
    <button
      type="button"
      class="button quiet"
      onClick={() => (paused ? session.resume() : session.pause())}
    >
      {paused ? <Resume /> : <Pause />} {paused ? "Resume" : "Pause"}
    </button>
  );
}

function FollowButton({ session: { followsTurn } }: { session: LocalSession }) {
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
export function LocalButtons({ play, session }: { play: Play; session: LocalSession }) {
  const { status, seq, canUndo, canStop } = session.table.value;
  const playing = play.playing.value;
  const chess = play.family === "chess";
  const undo = () => {
    play.review(Infinity);
    session.undo();
  };
  const stop = () => play.send({ type: "table.offer", table: play.id, seq, offer: "stop" });
  return (
    <div class="toolbar offer-buttons">
      {playing && <HintButton play={play} />}
      {play.seat.value && (
        <button type="button" class="button quiet" disabled={!canUndo} onClick={singlePress(undo)}>
          <Undo2 /> Undo
        </button>
      )}
      {status === "playing" && canStop && (play.hotSeat || !chess) && (
        <button type="button" class="button quiet" onClick={singlePress(stop)}>
          <Handshake /> {chess ? "Agree a draw" : "End the game"}
        </button>
      )}
      {status === "playing" && !playing && <PauseButton session={session} />}
      {playing && play.hotSeat && <FollowButton session={session} />}
    </div>
  );
}

export function AiFailure({ session }: { session: LocalSession }) {
  if (!session.failure.value) return null;
  return (
    <li class="urgent">
      <span role="alert">The AI cannot move: {session.failure.value}.</span>
      <button type="button" class="button" onClick={() => session.resume()}>
        Try again
      </button>
    </li>
  );
}
