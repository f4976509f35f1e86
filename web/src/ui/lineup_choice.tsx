import "./teams.css";
import { hasTeams, sidesOf } from "../table/seats.ts";
import { sameSides, teamsName } from "./lineups.ts";
import { Segmented } from "./segmented.tsx";

interface Props {
  lineups: readonly string[];
  value: string;
  onChange(lineup: string): void;
}

/** How many play, and in which teams. Each half shows only where there is a choice. */
export function LineupChoice({ lineups, value, onChange }: Props) {
  const size = (lineup: string) => sidesOf(lineup).length;
  const plain = lineups.filter((lineup) => !hasTeams(lineup)).sort((a, b) => size(a) - size(b));
  const teamed = lineups.filter(hasTeams);
  const withoutTeams = plain.find((lineup) => sameSides(lineup, value)) ?? value;
  return (
    <>
      {plain.length > 1 && (
        <div class="inline-field">
          Players
          <Segmented
            label="Players"
            options={plain.map((lineup) => [lineup, String(size(lineup))])}
            value={withoutTeams}
            onChange={onChange}
          />
        </div>
      )}
      {teamed.length > 0 && (
        <div class="inline-field teams-choice">
          Teams
          <Segmented
            label="Teams"
            options={[withoutTeams, ...teamed].map((lineup) => [
              lineup,
              teamsName(lineup) ?? "None",
            ])}
            value={value}
            onChange={onChange}
          />
        </div>
      )}
    </>
  );
}
