import { hasTeams, sidesOf, teamsOf } from "../table/seats.ts";
import { capitalised } from "./sides.tsx";

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six"];

/** Whether two line-ups seat the same sides, in teams or not. */
export function sameSides(one: string, other: string): boolean {
  return sidesOf(one).join() === sidesOf(other).join();
}

/** "Three pairs" or "Three against three". Nothing for a line-up without teams. */
export function teamsName(lineup: string): string | undefined {
  if (!hasTeams(lineup)) return undefined;
  const sizes = teamsOf(lineup).map((team) => team.length);
  if (sizes.every((size) => size === 2)) return capitalised(`${NUMBERS[sizes.length]} pairs`);
  return capitalised(sizes.map((size) => NUMBERS[size]).join(" against "));
}

/** What a list says of a cube table: its teams and its goal, where it has them. */
export function raceTerms({ sides, goal }: { sides: string; goal?: number }): string[] {
  return [teamsName(sides) ?? [], goal ? `Goal\u00a0${goal}` : []].flat();
}

/** The team of a side, itself included. */
export function teamOf(lineup: string, side: number | undefined): number[] {
  return teamsOf(lineup).find((team) => team.includes(side ?? 0)) ?? [];
}
