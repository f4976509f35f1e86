import { Timer } from "lucide-preact";
import { useClient } from "../client.ts";
import { tablePath } from "../router.ts";
import { seatOf } from "../table/seats.ts";
import { TimeLeft } from "../table/your_move.tsx";
import { isLive } from "../tournament/table_call.ts";

/**
 * Leads to the most urgent other game in which it is our move; or else back to one in which people
 * will wait for us on a running clock.
 */
export function GameBadge() {
  const { lobby, account, router, turns } = useClient();
  const elsewhere = (id: string) => !router.url.value.pathname.startsWith(tablePath(id));
  const [turn, ...more] = turns.value.filter(({ table }) => elsewhere(table));
  const live = lobby.value?.mine.find((table) => {
    const { status, seats, tournament } = table;
    const people = seats.filter(({ occupant }) => occupant?.kind === "person").length;
    const awaited = isLive(table) && (people > 1 || tournament);
    return status === "playing" && awaited && seatOf(seats, account.value) && elsewhere(table.id);
  });
  const moving = !!turn && (!live || turns.value.some(({ table }) => table === live.id));
  const table = moving ? turn.table : live?.id;
  if (!table) return null;
  return (
    <a class="button primary masthead-badge" href={tablePath(table)} title="Back to your game">
      <Timer /> <span class="wide-only">{moving ? "Your move" : "Your game"}</span>
      {moving && <TimeLeft turn={turn} />}
      {moving && more.length > 0 && <span class="figure wide-only">+{more.length}</span>}
    </a>
  );
}
