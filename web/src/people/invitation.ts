import type { Seat } from "../net/protocol.gen.ts";
import { seatOf } from "../table/seats.ts";
import { teamOf } from "../ui/lineups.ts";

/** Whether the seat that is kept for `account` is on the team of `host`. */
export function invitedAsAlly(
  table: { sides: string; seats: readonly Seat[] },
  host: string,
  account: string | undefined,
): boolean {
  const team = teamOf(table.sides, seatOf(table.seats, host)?.side);
  return table.seats.some(
    ({ side, invited }) => !!invited && invited.id === account && team.includes(side),
  );
}
