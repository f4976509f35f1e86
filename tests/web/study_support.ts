import { loadEngine } from "../../web/src/engine/engine.ts";
import { Importer } from "../../web/src/screens/analysis/importer.ts";
import { OpenStudy } from "../../web/src/screens/analysis/open_study.ts";
import { Library } from "../../web/src/screens/analysis/storage/library.ts";

export const engine = await loadEngine();

/** Node has no IndexedDB, so these studies stay in memory, as in a browser that forbids storage. */
export async function imported(text?: string) {
  const open = new OpenStudy(engine, new Library());
  const importer = new Importer(open, () => {});
  if (text) await importer.read(text);
  return { open, importer };
}

/** Of each game, on one line and parted by " | ". */
export function movetextOf(pgn: string): string {
  const parts = pgn.split("\n\n").filter((part) => part && !/^[[%]/.test(part));
  return parts.join(" | ").replaceAll(/\s+/g, " ");
}
