import type { ComponentChildren } from "preact";
import { useClient } from "../../client.ts";
import type { SeatRequest, TimeControl } from "../../net/protocol.gen.ts";
import { site } from "../../site.ts";
import { sidesOf } from "../../table/seats.ts";
import { localPath } from "../local/local_path.ts";

/** A game that needs no form. */
export interface QuickGame {
  rules: string;
  sides: string;
  /** Ours; by default the first. */
  side?: number;
  goal?: number;
  clock: TimeControl | null;
  /** That of the AI in every other seat. Without it, those seats are for friends. */
  level?: number;
  listed?: boolean;
  /** Whether it is to count on the ladder, which a game in the browser cannot. */
  ladder?: boolean;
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
  const { level, ladder, side: own = sidesOf(game.sides)[0] ?? 1, ...terms } = game;
  const others = sidesOf(game.sides).filter((side) => side !== own);
  const start = () => {
    if (offline && ladder) {
      client.notice.value = { text: "The server cannot be reached, and the ladder needs it." };
      return;
    }
    if (offline) {
      const { rules, sides, goal } = game;
      const seats = sidesOf(sides).map((side) => (level && side !== own ? `ai${level}` : "me"));
      return client.router.go(localPath({ rules, sides, goal, seats }));
    }
    const ai = level ? others.map((side): SeatRequest => ({ side, occupant: "ai", level })) : [];
    return client.quickTable({ ...terms, seats: [{ side: own, occupant: "me" }, ...ai] });
  };
  if (!offline && client.me.value?.guest && !site.value.guests) {
    return <a href={client.router.withReturn("/login")} {...button} />;
  }
  const disabled = client.creating.value && !offline;
  return <button type="button" disabled={disabled} onClick={start} {...button} />;
}
