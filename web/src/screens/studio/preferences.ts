import { amount, choice, flag } from "../../settings/setting.ts";

/** Turns a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16, 60, 250, 1000];

export const speed = choice("studio.speed", SPEEDS, 4);
export const full = flag("studio.full", false);
export const gap = amount("studio.gap", 0, 0.6, 0);
export const letters = flag("studio.letters", true);
export const flat = flag("studio.flat", false);
export const reading = choice("studio.reading", ["slice", "wide"], "slice");
export const notation = choice("studio.notation", ["standard", "coordinate"], "standard");
export const inspection = flag("studio.inspection", false);
