import type { Outcome, Stepped } from "../../net/protocol.gen.ts";
import { formatTimeControl } from "../../table/clock.ts";
import type { Play } from "../../table/play.ts";

const REASONS: Record<Outcome["reason"], string> = {
  checkmate: "Checkmate",
  stalemate: "Stalemate",
  "insufficient-material": "Neither side has enough to mate",
  fivefold: "The same position came five times",
  "seventy-five-move": "75 moves with no capture or pawn move",
  threefold: "Threefold repetition",
  "fifty-move": "50 moves with no capture or pawn move",
  resignation: "By resignation",
  timeout: "On time",
  abandonment: "The game was abandoned",
  agreement: "By agreement",
  "last-standing": "The other sides are out",
  assembly: "An army assembled in the core",
  "round-limit": "The last round was played",
};

const RULINGS: Record<string, string> = {
  resign: "Resigned",
  timeout: "Out of time",
  abandon: "Abandoned",
  claim: "Draw claimed",
  stop: "Stopped",
};

export function reasonText(reason: string): string {
  return REASONS[reason as Outcome["reason"]] ?? reason;
}

export function stepText(step: Stepped): string {
  return RULINGS[step.action.split(":")[0] ?? ""] ?? step.notation;
}

export function ordinal(place: number): string {
  return `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;
}

export function sideName(play: Play, side: number): string {
  return play.standing(side)?.name ?? `Side ${side}`;
}

/** "10 min + 5 s · 60 rounds". */
export function termsText(play: Play): string {
  const { clock, rounds } = play.table.value.created;
  return formatTimeControl(clock) + (rounds > 0 ? ` · ${rounds} rounds` : "");
}

/** The result in a few words, for whoever is looking. */
export function verdict(play: Play, { places }: Outcome): string {
  const seats = play.table.value.seats;
  const winners = seats.filter(({ side }) => places[side - 1] === 1);
  const own = places[(play.seat.value?.side ?? 0) - 1];
  if (seats.length === 1) return "Training is over";
  if (winners.length === seats.length) return "Draw";
  if (own === 1) return winners.length === 1 ? "You win" : "You share first place";
  if (own && seats.length > 2) return `You finish ${ordinal(own)}`;
  const names = winners.map(({ side }) => sideName(play, side)).join(" and ");
  return `${names} ${winners.length === 1 ? "wins" : "win"}`;
}
