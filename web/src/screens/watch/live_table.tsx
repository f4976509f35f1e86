import "./live_table.css";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useClient } from "../../client.ts";
import { OccupantLink } from "../../people/player_link.tsx";
import { tablePath } from "../../router.ts";
import { formatTimeControl } from "../../table/clock.ts";
import type { Play } from "../../table/play.ts";
import { hasTeams, occupantOf } from "../../table/seats.ts";
import type { TableFeed } from "../../table/table_feed.ts";
import { usePlay } from "../../table/use_play.ts";
import { Failsafe } from "../../ui/failsafe.tsx";
import { raceTerms } from "../../ui/lineups.ts";
import { SeatList } from "../../ui/seat_list.tsx";
import { count } from "../../ui/words.ts";
import { ArmyMarks, Clock } from "../table/seat_card.tsx";
import { WinChances } from "../table/win_chances.tsx";
import { headline } from "../table/wording.ts";
import { MiniBoard } from "./mini_board.tsx";

interface Props {
  id: string;
  number: number;
  /** Given by a page that watches the table itself. */
  feed?: TableFeed;
  /** Called when its game has ended, or cannot be shown. */
  onOver?(): void;
  /** Buttons for its heading. */
  children?(finished: boolean): ComponentChildren;
}

function invitation(play: Play): string {
  const { status } = play.table.value;
  if (status === "finished") return "Replay";
  if (play.myTurn.value) return "Your move";
  return status === "playing" && !play.playing.value ? "Watch" : "Go to the table";
}

function Seats({ play }: { play: Play }) {
  const { created, seats } = play.table.value;
  const points = (side?: number) => count(play.standing(side)?.points ?? 0, "pt");
  const ownPoints = play.family === "cube" && !hasTeams(created.sides);
  return (
    <SeatList class="live-seats" lineup={created.sides} note={([first]) => points(first)}>
      {(side) => (
        <li key={side}>
          <ArmyMarks play={play} side={side} />
          <OccupantLink occupant={occupantOf(seats, side)} />
          {ownPoints && <span class="muted">{points(side)}</span>}
          <Clock play={play} side={side} />
        </li>
      )}
    </SeatList>
  );
}

function Contents({ id, number, feed, onOver, children }: Props) {
  const client = useClient();
  const { play, refusal } = usePlay(id, feed);
  const table = play?.table.value;
  const over = !!(table?.outcome || table?.closed || refusal);
  useEffect(() => {
    if (over) onOver?.();
  }, [over]);
  const terms = table && [
    client.rulesTitle(table.created.rules),
    ...raceTerms(table.created),
    formatTimeControl(table.created.clock),
    ...(table.created.rated ? ["Rated"] : []),
  ];
  return (
    <>
      <header>
        <div>
          <h2 class={play?.myTurn.value ? "own-turn" : ""}>
            {play ? headline(play) : `Table ${number}`}
          </h2>
          <p class="muted">{terms?.join(" · ")}</p>
        </div>
        {children?.(!!table?.outcome)}
      </header>
      {play && table ? (
        <>
          <a href={tablePath(id)} aria-label={`Go to table ${number}`}>
            <MiniBoard snapshot={play.live.value} family={play.family} />
          </a>
          <Seats play={play} />
          <WinChances play={play} />
          <a class="button" href={tablePath(id)}>
            {invitation(play)}
          </a>
        </>
      ) : (
        <p class="empty muted sentence">{refusal?.message ?? "Loading…"}</p>
      )}
    </>
  );
}

/** A table's game as a small board, live. One that cannot be shown leaves its neighbours alone. */
export function LiveTable(props: Props) {
  return (
    <section class="card live-table" aria-label={`Table ${props.number}`}>
      <Failsafe fallback={(cause) => <p class="empty muted sentence">{cause}</p>}>
        <Contents {...props} />
      </Failsafe>
    </section>
  );
}
