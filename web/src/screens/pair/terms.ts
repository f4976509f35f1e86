import type { RulesInfo } from "../../net/protocol.gen.ts";

export const FILL_AFTER_S = [5, 15, 30, 120, 600];
const DEFAULT_FILL_AFTER_S = 15;

/** What a seek asks for, but for its clock. */
export interface Terms {
  rules: RulesInfo;
  sides?: string;
  rated: boolean;
  fillAfterS: number;
}

export function sharedLineups(rules: RulesInfo): string[] {
  return rules.lineups.map(({ sides }) => sides).filter((sides) => sides.length > 1);
}

/** The terms in an address. What it lacks, or has wrong, takes the default. */
export function readTerms(query: URLSearchParams, offered: RulesInfo[]): Terms | undefined {
  const rules = offered.find(({ key }) => key === query.get("rules")) ?? offered[0];
  return (
    rules && {
      rules,
      sides: sharedLineups(rules).find((sides) => sides === query.get("sides")),
      rated: query.get("rated") === "yes",
      fillAfterS:
        FILL_AFTER_S.find((wait) => `${wait}` === query.get("wait")) ?? DEFAULT_FILL_AFTER_S,
    }
  );
}

export function writeTerms({ rules, sides, rated, fillAfterS }: Terms) {
  return {
    rules: rules.key,
    sides,
    rated: rated ? "yes" : undefined,
    wait: fillAfterS === DEFAULT_FILL_AFTER_S ? undefined : String(fillAfterS),
  };
}
