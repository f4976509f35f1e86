import { effect, type ReadonlySignal, signal } from "@preact/signals";
import type { OwnTurn } from "../net/turn_feed.ts";
import { site, siteLogo } from "../site.ts";
import { formatRoughly } from "../table/clock.ts";
import { page } from "../ui/title.ts";
import turnIcon from "./turn_icon.svg";

const TICK_MS = 1000;

/**
 * Keeps the tab's title and icon, which are marked while any game waits for our move. It follows the
 * signals directly, since a hidden tab draws no frames and so runs a component's effects late.
 */
export function keepTab(turns: ReadonlySignal<OwnTurn[]>): void {
  const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]");
  const ticks = signal(0);
  effect(() => {
    if (!page.value) return;
    const { title, table, awaited } = page.value;
    const turn = turns.value.find((each) => (each.table === table) === !!awaited);
    const timed = turn !== undefined && turn.deadline < Infinity;
    const left = timed ? ` (${formatRoughly(turn.deadline - performance.now())})` : "";
    const mark = awaited ? `● ${title}${left}` : turn ? `● Your move${left} · ${title}` : title;
    document.title = `${mark} · ${site.value.name}`;
    const address = awaited || turn ? turnIcon : siteLogo();
    if (icon && icon.getAttribute("href") !== address) icon.href = address;
    const next = ticks.value + 1;
    const tick = () => {
      ticks.value = next;
    };
    const timer = timed ? setTimeout(tick, TICK_MS) : undefined;
    return () => clearTimeout(timer);
  });
}
