import type { RulesInfo } from "../net/protocol.gen.ts";

const BLURBS: Record<string, string> = {
  chess: "The game as everyone knows it.",
  chess960: "Chess from a shuffled back rank.",
  classic: "Capture and mate for points, with two to six armies.",
  training: "One army, no rivals. Learn how pieces move in three dimensions.",
  asgard: "Race to the core and stack your army on its targets.",
  rubik: "The race to the core, with three turns of a whole layer each.",
  hodge: "Two players, three armies each, moving as one.",
};

/** One line on what these rules are like. */
export function rulesBlurb(rules: RulesInfo): string {
  return BLURBS[rules.key] ?? "This server's own rules.";
}
