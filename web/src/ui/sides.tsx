import type { Occupant, RulesInfo } from "../net/protocol.gen.ts";

export type Family = RulesInfo["family"];

const TONES = ["white", "east", "north", "black", "west", "south"] as const;

/** A side's look: `tone-<name>` in the style sheet gives its colour and its mark. */
export type Tone = (typeof TONES)[number];

export function toneOf(side: number, family: Family = "cube"): Tone {
  return family === "chess" && side === 2 ? "black" : (TONES[side - 1] ?? "white");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** What a side's army is called, for screens that have no game to ask. */
export function armyName(side: number, family: Family = "cube"): string {
  return capitalised(toneOf(side, family));
}

export function occupantName(occupant: Occupant | null): string {
  if (!occupant) return "Open seat";
  if (occupant.kind === "person") {
    return occupant.account.name + (occupant.account.bot ? " (bot)" : "");
  }
  return occupant.engine ? `${occupant.engine} (AI)` : `AI level ${occupant.level}`;
}

/** Of the AI seats: such as "level 3", "levels 2 and 5" or the name of an outside engine. */
export function strengthOf(seats: readonly { occupant: Occupant | null }[]): string {
  const ais = seats.flatMap(({ occupant }) => (occupant?.kind === "ai" ? [occupant] : []));
  const levels = [...new Set(ais.flatMap(({ level, engine }) => (engine ? [] : level)))].sort();
  const engines = new Set(ais.flatMap(({ engine }) => engine ?? []));
  const listed = new Intl.ListFormat("en-GB").format(levels.map(String));
  const built = levels.length > 0 ? [`level${levels.length > 1 ? "s" : ""} ${listed}`] : [];
  return [...built, ...engines].join(", ");
}

/** A shape in the side's colour, so that colour is never the only difference. */
export function SideMark({ side, family }: { side: number; family?: Family }) {
  return <span class={`mark tone-${toneOf(side, family)}`} aria-hidden="true" />;
}
