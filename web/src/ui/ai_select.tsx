import type { Ai } from "../net/protocol.gen.ts";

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

export const AI_LEVELS = LEVEL_NAMES.map((_, index) => index + 1);

export function levelName(level: number): string {
  return LEVEL_NAMES[level - 1] ?? "";
}

/** Who plays an AI seat: the built-in engine at a level, or an outside one. */
export type AiChoice = Omit<Ai, "kind">;

export const DEFAULT_AI: AiChoice = { level: 3 };

interface Props {
  value: AiChoice;
  /** The names of the outside engines to offer beside the levels. */
  engines?: string[];
  /** Names the seat that it is for, in place of a visible label. */
  seat?: string;
  onChange(choice: AiChoice): void;
}

export function AiSelect({ value, engines = [], seat, onChange }: Props) {
  const choices: [AiChoice, string][] = [
    ...LEVEL_NAMES.map((name, index): [AiChoice, string] => [
      { level: index + 1 },
      `${index + 1} · ${name}`,
    ]),
    ...engines.map((engine): [AiChoice, string] => [{ level: LEVEL_NAMES.length, engine }, engine]),
  ];
  const chosen = choices.findIndex(
    ([{ level, engine }]) => level === value.level && engine === value.engine,
  );
  return (
    <label class="inline-field">
      {!seat && "AI level"}
      <select
        aria-label={seat && `Level of ${seat}`}
        value={chosen + 1}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex]?.[0] ?? value)}
      >
        {choices.map(([, text], index) => (
          <option key={text} value={index + 1}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
