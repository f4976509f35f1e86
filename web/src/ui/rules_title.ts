import type { RulesInfo } from "../net/protocol.gen.ts";

/** "classic", from that key or from an id such as "classic/1". */
export function keyOf(rules: string): string {
  return rules.replace(/\/.*/, "");
}

/** The offered rules that have this key or id, or else the other version of them that is. */
export function offeredVersion(offered: RulesInfo[], rules: string): RulesInfo | undefined {
  return offered.find(({ id }) => id === rules) ?? offered.find(({ key }) => key === keyOf(rules));
}

/** The title of the rules with this id. It names the version, unless that one is offered. */
export function titleAmong(offered: RulesInfo[], id: string): string | undefined {
  const rules = offeredVersion(offered, id);
  if (!rules || id === rules.id || id === rules.key) return rules?.title;
  return `${rules.title} (version ${id.slice(rules.key.length + 1)})`;
}
