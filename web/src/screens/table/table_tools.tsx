import { useSignal } from "@preact/signals";
import { CircleHelp, Flag, PencilRuler, Presentation, Square } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useClient } from "../../client.ts";
import { tablePath } from "../../router.ts";
import type { Play } from "../../table/play.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { editorPath } from "../editor/editor_path.ts";
import { DownloadButton } from "./download_button.tsx";
import { HowToPlay } from "./how_to_play.tsx";
import { ShareTable } from "./share_table.tsx";
import { sideName } from "./wording.ts";

/** For the host of a table where only AIs still play. */
function StopButton({ play }: { play: Play }) {
  const account = useClient().account.value;
  const { status, created, seats } = play.table.value;
  const peopleLeft = seats.some(
    ({ side, occupant }) => occupant?.kind === "person" && play.standing(side)?.inPlay,
  );
  if (play.local || status !== "playing" || created.host.id !== account || peopleLeft) return null;
  return (
    <button
      type="button"
      class="button quiet"
      onClick={() => play.send({ type: "table.close", table: play.id })}
    >
      <Square /> Stop
    </button>
  );
}

/** Help, the record's downloads and resignation, after any tools of the game's own. */
export function TableTools({ play, children }: { play: Play; children?: ComponentChildren }) {
  const open = useSignal<"help" | "resign">();
  const show = (dialog?: "help" | "resign") => () => {
    open.value = dialog;
  };
  const resign = () => {
    open.value = undefined;
    void play.send({ type: "table.resign", table: play.id });
  };
  const training = play.table.value.seats.length === 1;
  const whose = play.hotSeat ? `for ${sideName(play, play.seat.value?.side ?? 0)}` : "this game";
  const others = play.live.value.view.sides.filter(
    ({ side, inPlay }) => inPlay && side !== play.seat.value?.side,
  );
  const teamsLeft = new Set(others.map(({ side, team }) => team || side)).size;
  return (
    <div class="toolbar table-tools">
      {children}
      <button type="button" class="button quiet" onClick={show("help")}>
        <CircleHelp /> Help
      </button>
      {play.family === "chess" && <DownloadButton play={play} format="pgn" />}
      <DownloadButton play={play} format="json" />
      <ShareTable play={play} />
      {training && (
        <a class="button quiet" href={editorPath(play.shown.value.position)}>
          <PencilRuler /> Edit position
        </a>
      )}
      {!play.local && !play.playing.value && (
        <a class="button quiet" href={`${tablePath(play.id)}/broadcast`}>
          <Presentation /> Broadcast
        </a>
      )}
      <StopButton play={play} />
      {play.playing.value && (
        <button type="button" class="button quiet" onClick={show("resign")}>
          <Flag /> Resign
        </button>
      )}
      {open.value === "help" && (
        <Dialog title="How to play" onClose={show()}>
          <HowToPlay play={play} />
        </Dialog>
      )}
      {open.value === "resign" && play.playing.value && (
        <Dialog title={`Resign ${whose}?`} onClose={show()}>
          <p class="muted">
            {teamsLeft > 1
              ? "Your pieces leave the board, and the others play on."
              : "This ends the game."}
          </p>
          <div class="row">
            <button type="button" class="button" onClick={show()}>
              Keep playing
            </button>
            <button type="button" class="button danger" onClick={resign}>
              Resign
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
