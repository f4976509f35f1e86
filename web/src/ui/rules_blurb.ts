import type { RulesInfo } from "../net/protocol.gen.ts";

const BLURBS: Record<string, string> = {
  chess: "The game as everyone knows it.",
  chess960: "Chess from a shuffled back rank.",
  classic: "Capture and hold the core in a race for points. Two to six sides, or teams.",
  training: "One army, no rivals. Learn how pieces move in three dimensions.",
  asgard: "Stack your army on its targets in the core, and land on your rivals.",
  rubik: "Asgard’s race, where you may also turn a whole layer.",
  hodge: "Classic for two, with three armies each that move as one.",
};

/** One line on what these rules are like. */
export function rulesBlurb(rules: RulesInfo): string {
  return BLURBS[rules.key] ?? "This server's own rules.";
}
