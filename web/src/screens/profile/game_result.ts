import type { GameResult } from "../../net/api.gen.ts";
import { seatOf } from "../../table/seats.ts";
import { ordinal } from "../table/wording.ts";

type Seats = GameResult["seats"];

/** A player's seat in a finished game, and the others by whose side they were on. */
export function teamsFor(seats: Seats, player: string) {
  const own = seatOf(seats, player);
  const others = seats.filter((seat) => seat !== own);
  const allies = others.filter(({ team }) => team !== undefined && team === own?.team);
  return { own, allies, rivals: others.filter((seat) => !allies.includes(seat)) };
}

/** "Won" or "Lost" against one side or one team, and else a place. */
export function outcomeOf(place: number, rivals: Seats): [text: string, tone: string] {
  if (rivals.length === 0) return ["Solo", "muted"];
  if (rivals.every((rival) => rival.place === place)) return ["Draw", "muted"];
  const teams = new Set(rivals.map(({ side, team }) => team ?? side));
  if (teams.size > 1) return [ordinal(place), place === 1 ? "gain" : ""];
  return place === 1 ? ["Won", "gain"] : ["Lost", "loss"];
}
