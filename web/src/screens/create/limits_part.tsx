import type { InputHTMLAttributes } from "preact";
import { Segmented } from "../../ui/segmented.tsx";
import { Part, type PartProps } from "./form_part.tsx";

export function LimitsPart({ form, change }: PartProps) {
  const number = (
    label: string,
    field: "minutes" | "increment" | "days" | "rounds",
    limits: Pick<InputHTMLAttributes, "min" | "max" | "step" | "required" | "placeholder">,
  ) => (
    <label class="inline-field">
      {label}
      <input
        type="number"
        value={form[field]}
        onInput={(event) => change({ [field]: event.currentTarget.value })}
        {...limits}
      />
    </label>
  );
  const defaultRounds = String(form.lineup.rounds || "None");
  return (
    <Part title="Time">
      <div class="row">
        <Segmented
          label="Clock"
          options={
            [
              ["bank", "Clock"],
              ["days", "Days per move"],
              ["none", "No clock"],
            ] as const
          }
          value={form.timing}
          onChange={(timing) => change({ timing })}
        />
        {form.timing === "bank" &&
          number("Minutes", "minutes", { min: 0.05, max: 180, step: "any", required: true })}
        {form.timing === "days" && number("Days", "days", { min: 1, max: 14, required: true })}
        {form.timing === "bank" && number("Increment (s)", "increment", { min: 0, max: 180 })}
        {form.rules.family === "cube" &&
          number("Round limit", "rounds", { min: 10, max: 500, placeholder: defaultRounds })}
      </div>
    </Part>
  );
}
