import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Play } from "../../table/play.ts";
import turnIcon from "./turn_icon.svg";
import { headline } from "./wording.ts";

/**
 * Says in the tab's title where the game stands, and marks title and icon while others wait for us.
 * It follows the signals directly, since a hidden tab draws no frames and so runs effects late.
 */
export function useTurnTab(play: Play): void {
  useEffect(() => {
    const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]");
    const usual = icon?.href ?? "";
    const showIcon = (address: string) => {
      if (icon && icon.getAttribute("href") !== address) icon.href = address;
    };
    const stop = effect(() => {
      const awaited = play.myTurn.value && !play.local;
      document.title = `${awaited ? "● " : ""}${headline(play)} · Sixfold`;
      showIcon(awaited ? turnIcon : usual);
    });
    return () => {
      stop();
      showIcon(usual);
    };
  }, [play]);
}
