import type { Party, TimeControl } from "../../net/protocol.gen.ts";
import { presetsFor } from "./presets.ts";
import { lineupOf, type Terms } from "./terms.ts";

/** What friends must share, beside the terms, to be paired as one team. */
export interface Invitation {
  party: Party;
  /** The name of a preset, and its clock. */
  preset: string;
  clock: TimeControl;
}

/** The invitation in an address, if it has a whole one that fits the terms. */
export function readInvitation(query: URLSearchParams, terms: Terms): Invitation | undefined {
  const code = query.get("party") ?? "";
  const presets = presetsFor(terms.rules.family, lineupOf(terms));
  const [preset, , clock] = presets.find(([name]) => slug(name) === query.get("clock")) ?? [];
  if (!/^[\w-]{1,64}$/.test(code) || terms.friends === 0 || !preset || !clock) return undefined;
  return { party: { code, size: terms.friends + 1 }, preset, clock };
}

export function writeInvitation(invitation: Invitation | undefined) {
  return { party: invitation?.party.code, clock: invitation && slug(invitation.preset) };
}

/** "3-5" or "1-day", which an address need not escape. */
function slug(preset: string): string {
  return preset.replace(/\W+/g, "-");
}
