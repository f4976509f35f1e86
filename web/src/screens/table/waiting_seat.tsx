import { useClient } from "../../client.ts";
import { OccupantLink, PlayerLink } from "../../people/player_link.tsx";
import type { Play } from "../../table/play.ts";
import { ArmyMarks } from "./seat_card.tsx";
import { sideName } from "./wording.ts";

interface Props {
  play: Play;
  side: number;
  /** Whether we may take an open seat. */
  maySit: boolean;
  /** Given only where we may seat the AI. */
  seatAi?(side: number): void;
}

export function WaitingSeat({ play, side, maySit, seatAi }: Props) {
  const { created, seats } = play.table.value;
  const {
    occupant = null,
    invited,
    declined,
    ready,
  } = seats.find((seat) => seat.side === side) ?? {};
  const host = created.host.id === useClient().account.value;
  const own = play.seat.value?.side === side;
  const open = !occupant && !invited;
  const ask = (type: "table.sit" | "table.vacate") => play.send({ type, table: play.id, side });
  return (
    <li class={open ? "open" : ""} aria-label={sideName(play, side)}>
      <ArmyMarks play={play} side={side} />
      <strong>{sideName(play, side)}</strong>
      <span class="who">
        {invited ? <PlayerLink account={invited} /> : <OccupantLink occupant={occupant} />}{" "}
        {own && <span class="pill waiting">You</span>}{" "}
        {invited && <span class="pill">Invited</span>}
        {open && declined && <span class="muted">{declined.name} declined</span>}
        {created.ready_check && occupant?.kind === "person" && (
          <span class={`pill ${ready ? "playing" : ""}`}>{ready ? "Ready" : "Not ready"}</span>
        )}
      </span>
      {open && maySit && (
        <button type="button" class="button" onClick={() => ask("table.sit")}>
          {play.seat.value ? "Move here" : "Sit here"}
        </button>
      )}
      {open && seatAi && (
        <button type="button" class="button" onClick={() => seatAi(side)}>
          Add AI
        </button>
      )}
      {!open && (own || host) && (
        <button type="button" class="button quiet" onClick={() => ask("table.vacate")}>
          {own ? "Leave" : "Remove"}
        </button>
      )}
    </li>
  );
}
