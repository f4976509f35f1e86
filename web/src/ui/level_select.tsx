const LEVEL_NAMES = [
  "Beginner",
  "Novice",
  "Casual",
  "Steady",
  "Sharp",
  "Strong",
  "Expert",
  "Full strength",
];

export const DEFAULT_LEVEL = 3;

export function LevelSelect(props: { value: number; onChange(level: number): void }) {
  return (
    <label class="inline-field">
      AI level
      <select
        value={props.value}
        onChange={(event) => props.onChange(Number(event.currentTarget.value))}
      >
        {LEVEL_NAMES.map((name, index) => (
          <option key={name} value={index + 1}>
            {index + 1} · {name}
          </option>
        ))}
      </select>
    </label>
  );
}
