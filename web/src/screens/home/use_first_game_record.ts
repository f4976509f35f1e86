import { useEffect } from "preact/hooks";
import type { Play } from "../../table/play.ts";
import { firstGamePlayed } from "./first_game.ts";

/** Whoever has sat through a race to a goal is no newcomer any more. */
export function useFirstGameRecord(play: Play): void {
  const { created, outcome } = play.table.value;
  const played = !!(outcome && created.goal && play.seat.value);
  useEffect(() => {
    if (played) firstGamePlayed.value = true;
  }, [played]);
}
