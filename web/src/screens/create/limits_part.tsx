import type { InputHTMLAttributes } from "preact";
import { Segmented } from "../../ui/segmented.tsx";
import { Part, type PartProps } from "./form_part.tsx";

type Limits = Pick<
  InputHTMLAttributes,
  "min" | "max" | "step" | "required" | "placeholder" | "disabled"
>;

export function LimitsPart({ form, change }: PartProps) {
  const number = (
    label: string,
    field: "minutes" | "increment" | "days" | "goal" | "rounds",
    limits: Limits,
  ) => (
    <label class="inline-field">
      {label}
      <input
        type="number"
        value={limits.disabled ? "" : form[field]}
        onInput={(event) => change({ [field]: event.currentTarget.value })}
        {...limits}
      />
    </label>
  );
  const byDefault = (usual = 0) => ({ placeholder: String(usual || "None"), disabled: form.rated });
  return (
    <Part title="Length">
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
      </div>
      {form.rules.family === "cube" && (
        <div class="row">
          {number("Goal (points)", "goal", { min: 0, max: 9999, ...byDefault(form.lineup.goal) })}
          {number("Round limit", "rounds", { min: 10, max: 500, ...byDefault(form.lineup.rounds) })}
          {form.rated && <small class="muted">A rated game keeps these two.</small>}
        </div>
      )}
    </Part>
  );
}
