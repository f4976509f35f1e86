import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { mediaMatch } from "../ui/media.ts";
import { choice, text } from "./setting.ts";

export const THEMES = ["light", "dark", "neon"] as const;
export type Theme = (typeof THEMES)[number];

const systemLight = mediaMatch("(prefers-color-scheme: light)");
const systemStill = mediaMatch("(prefers-reduced-motion: reduce)");

/** public/theme.js reads this too, before the first paint. */
export const themeChoice = choice("theme", ["system", ...THEMES], "system");
export const motionChoice = choice("motion", ["system", "reduced", "full"], "system");

/** "svg", "unicode", or "images/NAME" for one of the operator's sets. */
export const pieceSet = text("pieces", "svg");

const shownTheme = signal<Theme>("dark");

/** Changes after the style sheet has, so that a subscriber can read the new colours from it. */
export const theme: ReadonlySignal<Theme> = shownTheme;

export const reducedMotion = computed(() =>
  motionChoice.value === "system" ? systemStill.value : motionChoice.value === "reduced",
);

/** Keeps `data-theme` and `data-motion` on the root element, for the style sheets. */
export function applyAppearance(): void {
  const root = document.documentElement;
  effect(() => {
    const system = systemLight.value ? "light" : "dark";
    const name = themeChoice.value === "system" ? system : themeChoice.value;
    root.dataset.theme = name;
    const colour = getComputedStyle(root).getPropertyValue("--surface");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
    shownTheme.value = name;
  });
  effect(() => {
    root.dataset.motion = reducedMotion.value ? "reduced" : "full";
  });
}
