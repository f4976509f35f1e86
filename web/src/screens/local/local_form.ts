import {
  borrow,
  builtInRules,
  completeSetup,
  drawStart,
  type Engine,
} from "../../engine/engine.ts";
import type { RulesInfo } from "../../net/protocol.gen.ts";
import { isLocalSeat, type LocalGame, type LocalSeat } from "../../table/local_game.ts";
import { hasTeams, sidesOf } from "../../table/seats.ts";
import { sameSides } from "../../ui/lineups.ts";
import { offeredVersion, titleAmong } from "../../ui/rules_title.ts";

const DEFAULT_RIVAL: LocalSeat = "ai3";

/** The form for a new local game, with its fields as they are typed. */
export interface LocalForm {
  rules: RulesInfo;
  /** A lineup, or empty for the default. A position has its own sides, and takes only the teams. */
  sides: string;
  position: string;
  goal: string;
  rounds: string;
  /** By side. A seat that is left out is the person's if it moves first, and else the AI's. */
  seats: Record<number, LocalSeat>;
}

export interface Plan {
  setup: LocalGame["setup"];
  seats: LocalSeat[];
}

export function emptyForm(rules: RulesInfo): LocalForm {
  return { rules, sides: "", position: "", goal: "", rounds: "", seats: {} };
}

/** Whether the form has teams, and its position has just their sides in play. */
function teamsFit(engine: Engine, { rules, position, sides }: LocalForm): boolean {
  const plain = completeSetup(engine, { rules: rules.id, position });
  return hasTeams(sides) && !(plain instanceof Error) && sameSides(plain.sides, sides);
}

/** The built-in rules with this key or id. An earlier version has those line-ups that it accepts. */
function findRules(engine: Engine, name: string): RulesInfo | undefined {
  const latest = offeredVersion(builtInRules(engine), name);
  if (!latest || name === latest.id || name === latest.key) return latest;
  const lineups = latest.lineups.flatMap(({ sides }) => {
    const setup = completeSetup(engine, { rules: name, sides });
    return setup instanceof Error ? [] : [{ sides, rounds: setup.rounds, goal: setup.goal }];
  });
  const title = titleAmong([latest], name) ?? name;
  return lineups.length > 0 ? { ...latest, id: name, title, lineups } : undefined;
}

/** The game that a form asks for, or why the rules refuse it. `seed` draws a Chess960 start. */
export function planOf(engine: Engine, form: LocalForm, seed: number): Plan | Error {
  const rules = form.rules.id;
  const position = form.position.trim();
  const cube = form.rules.family === "cube";
  if (!/^\d{0,6}$/.test(form.rounds)) return new Error("the round limit must be a whole number");
  if (!/^\d{0,6}$/.test(form.goal)) return new Error("the goal must be a whole number");
  const start = engine.start({
    rules,
    position: position || drawStart(engine, rules, seed),
    sides: cube && (!position || teamsFit(engine, form)) ? form.sides : undefined,
    goal: cube && form.goal ? Number(form.goal) : undefined,
    rounds: cube && form.rounds ? Number(form.rounds) : undefined,
  });
  return borrow(start, (game) => ({
    setup: game.setup(),
    seats: game
      .seats()
      .map((side) => form.seats[side] ?? (side === game.turn() ? "me" : DEFAULT_RIVAL)),
  }));
}

/** The form that an address fills in, and what is wrong with the address itself. */
export function readQuery(engine: Engine, query: URLSearchParams) {
  const offered = builtInRules(engine);
  const key = query.get("rules") ?? "chess";
  const rules = findRules(engine, key);
  const form: LocalForm = {
    ...emptyForm(rules ?? (offered[0] as RulesInfo)),
    sides: query.get("sides") ?? "",
    position: query.get("position") ?? "",
    goal: query.get("goal") ?? "",
    rounds: query.get("rounds") ?? "",
  };
  if (!rules) return { form, fault: `local play has no rules called “${key}”` };
  const seats = query.get("seats")?.split(",");
  const plan = planOf(engine, form, 0);
  if (!seats || plan instanceof Error) return { form };
  const sides = sidesOf(plan.setup.sides);
  if (seats.length !== sides.length || !seats.every(isLocalSeat)) {
    return { form, fault: `the address must give ${sides.length} seats, each me or ai1 to ai8` };
  }
  const seated = Object.fromEntries(sides.map((side, index) => [side, seats[index] as LocalSeat]));
  return { form: { ...form, seats: seated }, ready: true };
}
