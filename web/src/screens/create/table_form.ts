import type { TableRequest } from "../../client.ts";
import type { Lineup, RulesInfo, SeatRequest, TimeControl } from "../../net/protocol.gen.ts";
import { sidesOf } from "../../table/table_state.ts";

export const MINUTE_MS = 60_000;

export const DEFAULT_CLOCKS: Record<RulesInfo["family"], TimeControl> = {
  chess: { initial_ms: 10 * MINUTE_MS, increment_ms: 5000 },
  cube: { initial_ms: 20 * MINUTE_MS, increment_ms: 15_000 },
};

export type Sitter = "me" | "ai" | "open";

/** The custom table's form, with its numbers as they are typed. */
export interface TableForm {
  rules: RulesInfo;
  lineup: Lineup;
  sitters: { side: number; sitter: Sitter }[];
  level: number;
  timed: boolean;
  minutes: string;
  increment: string;
  rounds: string;
  position: string;
  listed: boolean;
}

/** The fields that follow from a lineup: ourselves first, against the AI. */
export function forLineup(lineup: Lineup) {
  const sitters: TableForm["sitters"] = sidesOf(lineup.sides).map((side, index) => ({
    side,
    sitter: index === 0 ? "me" : "ai",
  }));
  return { lineup, sitters, rounds: "" };
}

/** The fields that follow from the rules. */
export function forRules(rules: RulesInfo) {
  const lineup = rules.lineups[0] ?? { sides: "", rounds: 0 };
  const clock = DEFAULT_CLOCKS[rules.family];
  return {
    rules,
    ...forLineup(lineup),
    timed: lineup.sides.length > 1,
    minutes: String(clock.initial_ms / MINUTE_MS),
    increment: String(clock.increment_ms / 1000),
    position: "",
  };
}

/** Fills a seat. A person has one seat, so moving to another swaps with whoever had it. */
export function withSitter(form: TableForm, side: number, sitter: Sitter): TableForm["sitters"] {
  const replaced = form.sitters.find((seat) => seat.side === side)?.sitter ?? "open";
  return form.sitters.map((seat) => {
    if (seat.side === side) return { side, sitter };
    return sitter === "me" && seat.sitter === "me" ? { ...seat, sitter: replaced } : seat;
  });
}

export function toRequest(form: TableForm): TableRequest {
  const seats = form.sitters.flatMap(({ side, sitter }): SeatRequest[] => {
    if (sitter === "open") return [];
    return [
      sitter === "ai" ? { side, occupant: "ai", level: form.level } : { side, occupant: "me" },
    ];
  });
  const clock = {
    initial_ms: Math.round(Number(form.minutes) * MINUTE_MS),
    increment_ms: Math.round(Number(form.increment) * 1000),
  };
  const position = form.position.trim();
  return {
    rules: form.rules.id,
    sides: form.rules.family === "cube" ? form.lineup.sides : undefined,
    rounds: form.rounds ? Number(form.rounds) : undefined,
    position: position || undefined,
    clock: form.timed ? clock : null,
    listed: form.listed,
    seats,
  };
}
