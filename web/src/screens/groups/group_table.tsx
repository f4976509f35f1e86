import { Unlink } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useClient } from "../../client.ts";
import { OccupantLink } from "../../people/player_link.tsx";
import { tablePath } from "../../router.ts";
import type { Play } from "../../table/play.ts";
import { usePlay } from "../../table/use_play.ts";
import { count } from "../../ui/words.ts";
import { ArmyMarks, Clock } from "../table/seat_card.tsx";
import { headline } from "../table/wording.ts";
import { MiniBoard } from "./mini_board.tsx";

interface Props {
  id: string;
  number: number;
  onFinished(): void;
  /** Given only to the host. */
  onUnlink?(): void;
}

function invitation(play: Play): string {
  const { status } = play.table.value;
  if (status === "finished") return "Replay";
  return status === "playing" && !play.playing.value ? "Watch" : "Go to the table";
}

/** One of a group's tables, live. */
export function GroupTable({ id, number, onFinished, onUnlink }: Props) {
  const client = useClient();
  const { play, refusal } = usePlay(id);
  const table = play?.table.value;
  useEffect(() => {
    if (table?.outcome) onFinished();
  }, [table?.outcome]);
  const label = `Table ${number}`;
  return (
    <section class="card group-table" aria-label={label}>
      <header>
        <div>
          <h2 class={play?.myTurn.value ? "own-turn" : ""}>{play ? headline(play) : label}</h2>
          <p class="muted">{table && `${label} · ${client.rulesTitle(table.created.rules)}`}</p>
        </div>
        {onUnlink && (
          <button
            type="button"
            class="button quiet icon"
            title="Take out of the group"
            onClick={onUnlink}
          >
            <Unlink />
          </button>
        )}
      </header>
      {play && table ? (
        <>
          <a href={tablePath(id)} aria-label={`Go to table ${number}`}>
            <MiniBoard snapshot={play.live.value} family={play.family} />
          </a>
          <ul>
            {table.seats.map(({ side, occupant }) => (
              <li key={side}>
                <ArmyMarks play={play} side={side} />
                <OccupantLink occupant={occupant} />
                {play.family === "cube" && (
                  <span class="muted">{count(play.standing(side)?.points ?? 0, "pt")}</span>
                )}
                <Clock play={play} side={side} />
              </li>
            ))}
          </ul>
          <a class="button" href={tablePath(id)}>
            {invitation(play)}
          </a>
        </>
      ) : (
        <p class="empty muted sentence">{refusal?.message ?? "Loading…"}</p>
      )}
    </section>
  );
}
