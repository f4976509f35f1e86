import { capitalised } from "../../ui/sides.tsx";

/** Those whose words do not follow from their keys. */
const NAMES: Record<string, string> = {
  own: "From your games",
  short: "Two moves",
  long: "Three moves",
  veryLong: "Four moves or more",
  advantage: "Win material",
  core: "Into the core",
  race: "Crowded race",
  attackingF2F7: "Attacking f2 or f7",
  xRayAttack: "X-ray attack",
};

/** "Mate in 2" for "mateIn2". */
export function themeName(key: string): string {
  if (Object.hasOwn(NAMES, key)) return NAMES[key] ?? key;
  return capitalised(key.replace(/([a-z])([A-Z\d])/g, "$1 $2").toLowerCase());
}
