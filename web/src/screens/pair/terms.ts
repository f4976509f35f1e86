import type { RulesInfo } from "../../net/protocol.gen.ts";
import { sidesOf, teamsOf } from "../../table/seats.ts";
import { offeredVersion } from "../../ui/rules_title.ts";

export const FILL_AFTER_S = [5, 15, 30, 120, 600];
const DEFAULT_FILL_AFTER_S = 15;

/** What a seek asks for, except its clock. */
export interface Terms {
  rules: RulesInfo;
  sides?: string;
  /** How many come along, to sit on our team. */
  friends: number;
  rated: boolean;
  fillAfterS: number;
}

export function sharedLineups(rules: RulesInfo): string[] {
  return rules.lineups.map(({ sides }) => sides).filter((sides) => sidesOf(sides).length > 1);
}

export function lineupOf({ rules, sides }: Pick<Terms, "rules" | "sides">): string {
  return sides ?? sharedLineups(rules)[0] ?? "";
}

/** How many allies a seat can have. */
export function mostFriends(lineup: string): number {
  return Math.max(...teamsOf(lineup).map((team) => team.length), 1) - 1;
}

/** The terms in an address. What it lacks, or has wrong, takes the default. */
export function readTerms(query: URLSearchParams, offered: RulesInfo[]): Terms | undefined {
  const rules = offeredVersion(offered, query.get("rules") ?? "") ?? offered[0];
  if (!rules) return undefined;
  const sides = sharedLineups(rules).find((lineup) => lineup === query.get("sides"));
  const friends = /^\d$/.test(query.get("friends") ?? "") ? Number(query.get("friends")) : 0;
  return {
    rules,
    sides,
    friends: Math.min(friends, mostFriends(lineupOf({ rules, sides }))),
    rated: query.get("rated") === "yes",
    fillAfterS:
      FILL_AFTER_S.find((wait) => `${wait}` === query.get("wait")) ?? DEFAULT_FILL_AFTER_S,
  };
}

/** "15 s" or "2 min". */
export function formatWait(seconds: number): string {
  return seconds < 60 ? `${seconds}\u00a0s` : `${seconds / 60}\u00a0min`;
}

export function writeTerms({ rules, sides, friends, rated, fillAfterS }: Terms) {
  return {
    rules: rules.key,
    sides,
    friends: friends > 0 ? String(friends) : undefined,
    rated: rated ? "yes" : undefined,
    wait: fillAfterS === DEFAULT_FILL_AFTER_S ? undefined : String(fillAfterS),
  };
}
