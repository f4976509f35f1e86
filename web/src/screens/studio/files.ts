import { orThrow } from "../../engine/engine.ts";
import type { Cube } from "../../engine/rubik.ts";
import { textOfBlob } from "../../ui/decode_text.ts";
import { cubeAlone, type MoveFile, movesAlone, type Opening, together } from "./opening.ts";
import type { Studio } from "./studio.ts";

/** The files of one opening. */
export interface Chosen {
  cube?: { name: string; cube: Cube };
  moves?: MoveFile;
}

async function textOf(file: File, mostBytes: number): Promise<string> {
  if (file.size > mostBytes) throw new Error(`it is larger than ${mostBytes / 2 ** 20} MiB`);
  return textOfBlob(file);
}

/** A file that is opened straight after its partner counts as opened with it, if the two agree. */
function withPartner({ rubik, lastChosen }: Studio, chosen: Chosen): Opening | undefined {
  const { cube, moves } = { ...lastChosen, ...chosen };
  try {
    return cube && moves && together(rubik, cube.cube, moves);
  } catch {
    return undefined;
  }
}

function openingOf(studio: Studio, chosen: Chosen): Opening | undefined {
  const { rubik } = studio;
  const { cube, moves } = chosen;
  if (cube && moves) return together(rubik, cube.cube, moves);
  const paired = withPartner(studio, chosen);
  if (paired) return paired;
  // A solution is refused until its cube comes, and is remembered all the same.
  studio.lastChosen = chosen;
  const line = studio.line.value;
  if (cube) return { line: cubeAlone(rubik, line, cube.cube), note: `Opened ${cube.name}.` };
  return moves && movesAlone(rubik, line, moves);
}

/** Opens a cube, moves, or one file of each. If either is refused, nothing changes. */
export async function openFiles(studio: Studio, files: File[]): Promise<void> {
  if (files.length === 0) return;
  const { rubik } = studio;
  const chosen: Chosen = {};
  let name = "";
  try {
    for (const file of files) {
      name = file.name;
      const text = await textOf(file, rubik.maxFileBytes);
      const kind = /\.json$/i.test(name) || rubik.looksLikeFacelets(text) ? "cube" : "moves";
      if (chosen[kind]) {
        const why = "choose one cube, one move file, or one of each";
        return studio.refuse("Nothing was opened", why);
      }
      if (kind === "cube") chosen.cube = { name, cube: orThrow(rubik.readState(text)) };
      else chosen.moves = { name, text };
    }
    name = chosen.moves?.name ?? name;
    const opening = openingOf(studio, chosen);
    if (!opening) return;
    const alone = studio.lastChosen === chosen;
    studio.replace(opening.line, opening.note);
    if (alone) studio.lastChosen = chosen;
    if (opening.resume) await studio.solve(opening.resume);
  } catch (error) {
    studio.refuse(`${name} was not opened`, error);
  }
}
