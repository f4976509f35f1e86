import { RatedChoice } from "../../people/rated_choice.tsx";
import { Checkbox } from "../../ui/form.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { Part, type PartProps } from "./form_part.tsx";

export function OptionsPart({ form, intent, change }: PartProps) {
  const notation = form.rules.family === "chess" ? "a FEN" : "a cube position";
  return (
    <Part title="Options">
      <label class="field">
        Start position
        <input
          type="text"
          spellcheck={false}
          placeholder={`The usual start, or paste ${notation}`}
          value={form.position}
          onInput={(event) => change({ position: event.currentTarget.value })}
        />
      </label>
      <Segmented
        label="Visibility"
        options={[
          [true, "Listed in the lobby"],
          [false, "Private, by link"],
        ]}
        value={form.listed}
        onChange={(listed) => change({ listed })}
      />
      {!intent.watch && (
        <div class="row">
          <RatedChoice checked={form.rated} onChange={(rated) => change({ rated })} />
          <Checkbox checked={form.readyCheck} onChange={(readyCheck) => change({ readyCheck })}>
            Wait until everyone is ready
          </Checkbox>
        </div>
      )}
    </Part>
  );
}
