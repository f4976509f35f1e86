import { readFileSync } from "node:fs";

const items = JSON.parse(readFileSync(new URL("released_storage.json", import.meta.url), "utf8"));

/**
 * A browser's storage in the form of release 2e06871: two local games, a study and some settings.
 * The games' profile texts are those that the release wrote.
 */
export const RELEASED_STORAGE = Object.entries(items).map(([name, item]) => ({
  name,
  value: JSON.stringify(item),
}));

/** Three sides, where White has just mated North. */
export const RELEASED_CLASSIC = "0c1a551c";
/** Six sides, after two rounds. */
export const RELEASED_RUBIK = "0000cb1c";
