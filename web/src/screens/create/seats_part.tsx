import { useClient } from "../../client.ts";
import { type AiChoice, AiSelect } from "../../ui/ai_select.tsx";
import { LineupChoice } from "../../ui/lineup_choice.tsx";
import { SeatList } from "../../ui/seat_list.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { armyName, SideMark } from "../../ui/sides.tsx";
import { Part, type PartProps } from "./form_part.tsx";
import { forLineup, type TableForm, withSeatChoice } from "./table_form.ts";

const OCCUPANTS = [
  ["me", "You"],
  ["ai", "AI"],
  ["open", "Open"],
  ["invite", "Invite"],
] as const;

export function SeatsPart({ form, intent, change }: PartProps) {
  const { lineups, family } = form.rules;
  const engines = useClient().enginesFor(form.rules.id);
  const aiSeats = form.seatPlan.filter(({ choice }) => choice === "ai").length;
  const amend = (side: number, fields: Partial<TableForm["seatPlan"][number]>) =>
    change({
      seatPlan: form.seatPlan.map((seat) => (seat.side === side ? { ...seat, ...fields } : seat)),
    });
  const setEveryAi = (ai: AiChoice) =>
    change({ ai, seatPlan: form.seatPlan.map((seat) => ({ ...seat, ai: undefined })) });
  const own = form.seatPlan.find(({ choice }) => choice === "me")?.side;
  return (
    <Part title="Seats">
      <div class="row">
        <LineupChoice
          lineups={lineups.map(({ sides }) => sides)}
          value={form.lineup.sides}
          onChange={(sides) => change(forLineup(form, sides, intent))}
        />
        {aiSeats > 0 && <AiSelect value={form.ai} engines={engines} onChange={setEveryAi} />}
      </div>
      <SeatList class="seat-plan" lineup={form.lineup.sides} own={own}>
        {(side) => {
          const {
            choice,
            name = "",
            ai = form.ai,
          } = form.seatPlan.find((seat) => seat.side === side) ?? {};
          return (
            <li key={side}>
              <SideMark side={side} family={family} />
              <strong>{armyName(side, family)}</strong>
              {!intent.watch && (
                <Segmented
                  label={armyName(side, family)}
                  options={OCCUPANTS.filter(([option]) => !(form.rated && option === "ai"))}
                  value={choice}
                  onChange={(chosen) => change({ seatPlan: withSeatChoice(form, side, chosen) })}
                />
              )}
              {choice === "ai" && intent.watch && (
                <AiSelect
                  value={ai}
                  engines={engines}
                  seat={armyName(side, family)}
                  onChange={(chosen) => amend(side, { ai: chosen })}
                />
              )}
              {choice === "invite" && (
                <input
                  type="text"
                  aria-label={`Player to invite as ${armyName(side, family)}`}
                  placeholder="A registered player's name"
                  spellcheck={false}
                  required
                  value={name}
                  onInput={(event) => amend(side, { name: event.currentTarget.value })}
                />
              )}
            </li>
          );
        }}
      </SeatList>
      {!intent.watch && (
        <small class="muted">
          “Open” gives you a link to send to a friend. “Invite” needs a registered player’s name.
        </small>
      )}
    </Part>
  );
}
