import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value | undefined;
  onChange(value: Value): void;
}

/** A few radio buttons in one bar. */
export function Segmented<Value>({ label, options, value, onChange }: Props<Value>) {
  const name = useId();
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={text}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}
