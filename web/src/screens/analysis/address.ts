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
  /** Of these, an address holds the players, the event and the date. */
  tags?: [name: string, value: string][];
  result?: string;
  /** What the mover had left after each action. */
  clocksMs?: readonly (number | undefined)[];
}

export const RESULTS = ["1-0", "1/2-1/2", "0-1", "*"] as const;
const LINKED_TAGS = ["White", "Black", "Event", "Date"];

export const USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export function keyOfRules(rules = "chess"): string {
  return keyOf(rules);
}

/** The result that PGN writes for the two sides' places. */
export function resultOf(places: readonly number[] | undefined): string {
  if (!places) return "*";
  if (places[0] === places[1]) return "1/2-1/2";
  return places[0] === 1 ? "1-0" : "0-1";
}

export function analysisPath(line: Line): string {
  const { rules, position, actions = [], at, flipped, tags = [], result = "*", clocksMs } = line;
  const query = new URLSearchParams();
  if (keyOfRules(rules) !== "chess") query.set("rules", keyOfRules(rules));
  if (position && position !== USUAL_START) query.set("fen", position);
  if (actions.length > 0) query.set("moves", actions.join(" "));
  if (at !== undefined && at < actions.length) query.set("at", String(at));
  if (flipped) query.set("view", "black");
  for (const [name, value] of tags) {
    if (LINKED_TAGS.includes(name)) query.set(name.toLowerCase(), value);
  }
  if (result !== "*") query.set("result", result);
  const clocks = clocksMs?.map((ms) => (ms === undefined ? "-" : ms / 1000));
  if (clocks?.some((clock) => clock !== "-")) query.set("clocks", clocks.join(" "));
  return `/analysis${query.size > 0 ? "?" : ""}${String(query).replaceAll("%2F", "/")}`;
}

function wordsOf(text: string | null): string[] | undefined {
  return text?.split(/[\s,]+/).filter(Boolean);
}

/** The line in an address, if it names one. Nothing in it has been checked against the rules. */
export function readAddress(query: URLSearchParams): Line | undefined {
  if (!["rules", "fen", "moves", "result"].some((name) => query.has(name))) return undefined;
  const at = query.get("at") ?? "";
  return {
    rules: query.get("rules") ?? undefined,
    // Other sites write a FEN's spaces as underscores.
    position: query.get("fen")?.replaceAll("_", " "),
    actions: wordsOf(query.get("moves")),
    at: /^\d+$/.test(at) ? Number(at) : undefined,
    flipped: query.get("view") === "black",
    tags: LINKED_TAGS.flatMap((name): [string, string][] => {
      const value = query.get(name.toLowerCase());
      return value ? [[name, value]] : [];
    }),
    result: RESULTS.find((result) => result === query.get("result")),
    clocksMs: wordsOf(query.get("clocks"))?.map((seconds) =>
      /^\d{1,7}(\.\d+)?$/.test(seconds) ? Math.round(1000 * Number(seconds)) : undefined,
    ),
  };
}
