import type { TableRequest } from "../../client.ts";
import type { Lineup, RulesInfo, SeatRequest, TimeBank } from "../../net/protocol.gen.ts";
import { MINUTE_MS } from "../../table/clock.ts";
import { sidesOf } from "../../table/table_state.ts";
import type { AiChoice } from "../../ui/ai_select.tsx";

export const DEFAULT_CLOCKS: Record<RulesInfo["family"], TimeBank> = {
  chess: { initial_ms: 10 * MINUTE_MS, increment_ms: 5000 },
  cube: { initial_ms: 20 * MINUTE_MS, increment_ms: 15_000 },
};

export type Sitter = "me" | "ai" | "open" | "invite";

/** The custom table's form, with its numbers as they are typed. */
export interface TableForm {
  rules: RulesInfo;
  lineup: Lineup;
  /** `name` is that of the player to invite. A seat's `ai` overrides the form's. */
  sitters: { side: number; sitter: Sitter; name?: string; ai?: AiChoice }[];
  ai: AiChoice;
  timing: "bank" | "days" | "none";
  days: string;
  minutes: string;
  increment: string;
  rounds: string;
  position: string;
  listed: boolean;
  rated: boolean;
  readyCheck: boolean;
}

/** What the form was opened for. */
export interface Intent {
  /** The name of the player whom the table is to challenge. */
  rival?: string;
  /** Whether the AI is to have every seat. */
  watch?: boolean;
}

/** The fields that follow from a lineup: ourselves first, then any rival by name, then the AI. */
export function forLineup(lineup: Lineup, { rival, watch }: Intent) {
  const sitters = sidesOf(lineup.sides).map((side, index): TableForm["sitters"][number] => {
    if (index === 1 && rival) return { side, sitter: "invite", name: rival };
    return { side, sitter: index === 0 && !watch ? "me" : "ai" };
  });
  return { lineup, sitters, rounds: "" };
}

/** The fields that follow from the rules. */
export function forRules(rules: RulesInfo, intent: Intent) {
  const lineup = rules.lineups[0] ?? { sides: "", rounds: 0 };
  const clock = DEFAULT_CLOCKS[rules.family];
  return {
    rules,
    ...forLineup(lineup, intent),
    timing: lineup.sides.length > 1 && !intent.watch ? ("bank" as const) : ("none" as const),
    days: "3",
    minutes: String(clock.initial_ms / MINUTE_MS),
    increment: String(clock.increment_ms / 1000),
    position: "",
  };
}

/** Fills a seat. A person has one seat, so moving to another swaps with whoever had it. */
export function withSitter(form: TableForm, side: number, sitter: Sitter): TableForm["sitters"] {
  const replaced = form.sitters.find((seat) => seat.side === side);
  return form.sitters.map((seat) => {
    if (seat.side === side) return { side, sitter };
    return sitter === "me" && seat.sitter === "me"
      ? { ...seat, ...replaced, side: seat.side }
      : seat;
  });
}

/** Rated games are among people, so their AI seats open. */
export function withoutRatedAi(form: TableForm): TableForm {
  const sitters = form.sitters.map((seat) =>
    form.rated && seat.sitter === "ai" ? { ...seat, sitter: "open" as const } : seat,
  );
  return { ...form, sitters };
}

/** `findAccount` gives the id of the player with a name, and its rejection is passed on. */
export async function toRequest(
  form: TableForm,
  findAccount: (name: string) => Promise<string>,
): Promise<TableRequest> {
  const seats: SeatRequest[] = [];
  for (const { side, sitter: occupant, name = "", ai = form.ai } of form.sitters) {
    if (occupant === "me") seats.push({ side, occupant });
    if (occupant === "ai") seats.push({ side, occupant, ...ai });
    if (occupant === "invite")
      seats.push({ side, occupant, account: await findAccount(name.trim()) });
  }
  const bank = {
    initial_ms: Math.round(Number(form.minutes) * MINUTE_MS),
    increment_ms: Math.round(Number(form.increment) * 1000),
  };
  const position = form.position.trim();
  return {
    rules: form.rules.id,
    sides: form.rules.family === "cube" ? form.lineup.sides : undefined,
    rounds: form.rounds ? Number(form.rounds) : undefined,
    position: position || undefined,
    clock: { bank, days: { days: Number(form.days) }, none: null }[form.timing],
    listed: form.listed,
    rated: form.rated,
    ready_check: form.readyCheck,
    seats,
  };
}
