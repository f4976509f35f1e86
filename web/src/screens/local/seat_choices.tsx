import { type LocalSeat, levelOf } from "../../table/local_game.ts";
import { sidesOf } from "../../table/seats.ts";
import { AiSelect, DEFAULT_AI } from "../../ui/ai_select.tsx";
import { SeatList } from "../../ui/seat_list.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { armyName, type Family, SideMark } from "../../ui/sides.tsx";

interface Props {
  family: Family;
  lineup: string;
  /** For each side, in order. */
  seats: LocalSeat[];
  onChange(seats: LocalSeat[]): void;
}

const OCCUPANTS = [
  [true, "Person"],
  [false, "AI"],
] as const;

const MODES = [
  ["against", "Against the AI"],
  ["hot-seat", "Hot seat"],
  ["watch", "Watch the AI"],
] as const;

type Mode = (typeof MODES)[number][0];

function modeOf(seats: LocalSeat[]): Mode | undefined {
  const people = seats.filter((seat) => seat === "me").length;
  if (people === seats.length) return "hot-seat";
  return (["watch", "against"] as const)[people];
}

/** Who has each seat, under three ways to fill them all at once. */
export function SeatChoices({ family, lineup, seats, onChange }: Props) {
  const sides = sidesOf(lineup);
  const ai = seats.find(levelOf) ?? (`ai${DEFAULT_AI.level}` as const);
  const fill = (mode: Mode) =>
    onChange(
      seats.map((_, index) =>
        mode === "hot-seat" || (mode === "against" && index === 0) ? "me" : ai,
      ),
    );
  return (
    <>
      <Segmented label="Who plays" options={MODES} value={modeOf(seats)} onChange={fill} />
      <SeatList class="local-seats" lineup={lineup}>
        {(side) => {
          const index = sides.indexOf(side);
          const name = armyName(side, family);
          const level = levelOf(seats[index]);
          return (
            <li key={side}>
              <SideMark side={side} family={family} />
              <strong>{name}</strong>
              {level && (
                <AiSelect
                  value={{ level }}
                  seat={name}
                  onChange={(chosen) => onChange(seats.with(index, `ai${chosen.level}`))}
                />
              )}
              <Segmented
                label={name}
                options={OCCUPANTS}
                value={!level}
                onChange={(person) => onChange(seats.with(index, person ? "me" : ai))}
              />
            </li>
          );
        }}
      </SeatList>
    </>
  );
}
