import type { View } from "../../engine/engine.ts";

/** What a side is ahead by: the rival's pieces that it has taken and not paid for in kind. */
export interface MaterialLead {
  /** From the queen down, with how many of each. */
  pieces: [type: string, count: number][];
  /** Negative for the side that is behind. */
  points: number;
}

/** Read from the board, so that it is also right after promotions and from any start. */
export function materialLead({ pieces, sides }: View, side: number): MaterialLead {
  const sign = (owner: number) => (owner === side ? 1 : -1);
  const lead = (type: string) =>
    pieces.reduce((sum, piece) => sum + (piece.type === type ? sign(piece.side) : 0), 0);
  return {
    pieces: Array.from("QRBNP", (type): [string, number] => [type, lead(type)]).filter(
      ([, count]) => count > 0,
    ),
    points: sides.reduce((sum, standing) => sum + sign(standing.side) * standing.points, 0),
  };
}
