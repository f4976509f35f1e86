import { keyOf } from "../../ui/rules_title.ts";

/** One line of play, as the analysis board's address holds it. */
export interface Line {
  /** The rules' key or id. */
  rules?: string;
  /** A FEN, unless it is the usual start. */
  position?: string;
  actions?: readonly string[];
  /** How many of the actions are on the board; all, if it is left out. */
  at?: number;
  flipped?: boolean;
}

const USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export function keyOfRules(rules = "chess"): string {
  return keyOf(rules);
}

export function analysisPath({ rules, position, actions = [], at, flipped }: Line): string {
  const query = new URLSearchParams();
  if (keyOfRules(rules) !== "chess") query.set("rules", keyOfRules(rules));
  if (position && position !== USUAL_START) query.set("fen", position);
  if (actions.length > 0) query.set("moves", actions.join(" "));
  if (at !== undefined && at < actions.length) query.set("at", String(at));
  if (flipped) query.set("view", "black");
  return `/analysis${query.size > 0 ? "?" : ""}${String(query).replaceAll("%2F", "/")}`;
}

/** The line in an address, if it names one. Nothing in it has been checked against the rules. */
export function readAddress(query: URLSearchParams): Line | undefined {
  if (!["rules", "fen", "moves"].some((name) => query.has(name))) return undefined;
  const at = query.get("at") ?? "";
  return {
    rules: query.get("rules") ?? undefined,
    // Other sites write a FEN's spaces as underscores.
    position: query.get("fen")?.replaceAll("_", " "),
    actions: query
      .get("moves")
      ?.split(/[\s,]+/)
      .filter(Boolean),
    at: /^\d+$/.test(at) ? Number(at) : undefined,
    flipped: query.get("view") === "black",
  };
}
