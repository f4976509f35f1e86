import "./teams.css";
import type { ComponentChildren } from "preact";
import { hasTeams, sidesOf, teamsOf } from "../table/seats.ts";

interface Props {
  lineup: string;
  /** The class of each list. */
  class: string;
  /** The viewer's side, whose team is marked. */
  own?: number;
  /** What to say of a team beside its name. */
  note?(team: number[]): string;
  /** A side's list item. */
  children(side: number): ComponentChildren;
}

/** A line-up's seats: in one list, or in a list for each team. */
export function SeatList({ lineup, class: name, own = 0, note, children: seat }: Props) {
  if (!hasTeams(lineup)) return <ul class={name}>{sidesOf(lineup).map(seat)}</ul>;
  return (
    <div class="team-lists">
      {teamsOf(lineup).map((team, index) => (
        <div key={team[0]} class={team.includes(own) ? "own" : ""}>
          <p>
            Team {index + 1}
            {team.includes(own) && " · yours"}
            {note && ` · ${note(team)}`}
          </p>
          <ul class={name} aria-label={`Team ${index + 1}`}>
            {team.map(seat)}
          </ul>
        </div>
      ))}
    </div>
  );
}
