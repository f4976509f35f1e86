import "./avatar.css";
import type { Account } from "../net/protocol.gen.ts";
import { Piece } from "../ui/piece.tsx";
import { toneOf } from "../ui/sides.tsx";

const TYPES = "KQRBNP";
const COLOURED_SIDES = [2, 3, 5, 6];

/** A piece on a colour, both of which follow from the account's id. */
export function Avatar({ account }: { account: Account }) {
  const seed = [...account.id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  const side = COLOURED_SIDES[Math.floor(seed / TYPES.length) % COLOURED_SIDES.length] ?? 1;
  return (
    <span class={`avatar tone-${toneOf(side)}`}>
      <Piece type={TYPES.charAt(seed % TYPES.length)} tone="white" />
    </span>
  );
}
