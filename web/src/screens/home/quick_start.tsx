import type { ComponentChildren } from "preact";
import { useClient } from "../../client.ts";
import type { SeatRequest, TimeControl } from "../../net/protocol.gen.ts";
import { sidesOf } from "../../table/seats.ts";
import { localPath } from "../local/local_path.ts";

/** A game that needs no form. We have its first seat. */
export interface QuickGame {
  rules: string;
  sides: string;
  goal?: number;
  clock: TimeControl | null;
  /** That of the AI in every other seat. Without it, those seats are for friends. */
  level?: number;
  listed?: boolean;
}

interface Props {
  game: QuickGame;
  class: string;
  children: ComponentChildren;
}

/** One click to a game. Without the server, the same button starts it in the browser. */
export function QuickStart({ game, ...button }: Props) {
  const client = useClient();
  const offline = client.offline.value;
  const { level, ...terms } = game;
  const [own = 1, ...others] = sidesOf(game.sides);
  const start = () => {
    if (offline) {
      const { rules, sides, goal } = game;
      const seats = ["me", ...others.map(() => (level ? `ai${level}` : "me"))];
      return client.router.go(localPath({ rules, sides, goal, seats }));
    }
    const ai = level ? others.map((side): SeatRequest => ({ side, occupant: "ai", level })) : [];
    return client.quickTable({ ...terms, seats: [{ side: own, occupant: "me" }, ...ai] });
  };
  const disabled = client.creating.value && !offline;
  return <button type="button" disabled={disabled} onClick={start} {...button} />;
}
