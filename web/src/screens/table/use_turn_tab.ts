import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Play } from "../../table/play.ts";
import { page } from "../../ui/title.ts";
import { headline } from "./wording.ts";

/** Says in the tab's title where the game stands. Like the tab, it follows the signals directly. */
export function useTurnTab(play: Play): void {
  useEffect(
    () =>
      effect(() => {
        const awaited = play.myTurn.value && !play.local;
        page.value = { title: headline(play), table: play.id, awaited };
      }),
    [play],
  );
}
