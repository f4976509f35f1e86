import { useClient } from "../../client.ts";
import { type AiChoice, AiSelect } from "../../ui/ai_select.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { armyName, SideMark } from "../../ui/sides.tsx";
import { Part, type PartProps } from "./form_part.tsx";
import { forLineup, type TableForm, withSitter } from "./table_form.ts";

const SITTERS = [
  ["me", "You"],
  ["ai", "AI"],
  ["open", "Open"],
  ["invite", "Invite"],
] as const;

export function SeatsPart({ form, intent, change }: PartProps) {
  const { lineups, family } = form.rules;
  const engines = useClient().enginesFor(form.rules.id);
  const aiSeats = form.sitters.filter(({ sitter }) => sitter === "ai").length;
  const amend = (side: number, fields: Partial<TableForm["sitters"][number]>) =>
    change({
      sitters: form.sitters.map((seat) => (seat.side === side ? { ...seat, ...fields } : seat)),
    });
  const setEveryAi = (ai: AiChoice) =>
    change({ ai, sitters: form.sitters.map((seat) => ({ ...seat, ai: undefined })) });
  const rising = lineups.toSorted((a, b) => a.sides.length - b.sides.length);
  return (
    <Part title="Seats">
      <div class="row">
        {lineups.length > 1 && (
          <div class="inline-field">
            Players
            <Segmented
              label="Players"
              options={rising.map((lineup) => [lineup, String(lineup.sides.length)])}
              value={form.lineup}
              onChange={(lineup) => change(forLineup(lineup, intent))}
            />
          </div>
        )}
        {aiSeats > 0 && <AiSelect value={form.ai} engines={engines} onChange={setEveryAi} />}
      </div>
      <ul class="sitters">
        {form.sitters.map(({ side, sitter, name = "", ai = form.ai }) => (
          <li key={side}>
            <SideMark side={side} family={family} />
            <strong>{armyName(side, family)}</strong>
            {!intent.watch && (
              <Segmented
                label={armyName(side, family)}
                options={SITTERS.filter(([option]) => !(form.rated && option === "ai"))}
                value={sitter}
                onChange={(chosen) => change({ sitters: withSitter(form, side, chosen) })}
              />
            )}
            {sitter === "ai" && intent.watch && (
              <AiSelect
                value={ai}
                engines={engines}
                seat={armyName(side, family)}
                onChange={(chosen) => amend(side, { ai: chosen })}
              />
            )}
            {sitter === "invite" && (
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
        ))}
      </ul>
    </Part>
  );
}
