import { orThrow } from "../../engine/engine.ts";
import { allMoves } from "../../engine/rubik.ts";
import { textOfBlob } from "../../ui/decode_text.ts";
import { count } from "../../ui/words.ts";
import { isTooLong, TOO_LONG } from "./limit.ts";
import { type Line, lineFrom, scripted } from "./line.ts";
import { reading } from "./preferences.ts";
import type { Studio } from "./studio.ts";

export const READINGS = {
  slice: "r was read as the inner slice, 2R.",
  wide: "r was read as the wide turn, Rw.",
};

async function textOf(file: File, mostBytes: number): Promise<string> {
  if (file.size > mostBytes) throw new Error(`it is larger than ${mostBytes} bytes`);
  return textOfBlob(file);
}

/** A state file, or facelets: runs of face letters that no one would write as moves. */
async function holdsCube(file: File): Promise<boolean> {
  if (/\.json$/i.test(file.name)) return true;
  const start = await textOfBlob(file.slice(0, 128)).catch(() => "");
  return /^\s*[URFDLB]{4}[URFDLB\s]{20,}$/i.test(start);
}

/** Opens a cube, moves, or one file of each. If either is refused, nothing changes. */
export async function openFiles(studio: Studio, files: File[]): Promise<void> {
  const { rubik } = studio;
  const cubes = await Promise.all(files.map(holdsCube));
  const [stateFile, ...moreStates] = files.filter((_, index) => cubes[index]);
  const [moveFile, ...moreMoves] = files.filter((_, index) => !cubes[index]);
  if (moreStates.length + moreMoves.length > 0) {
    return studio.refuse("Nothing was opened", "choose one cube, one move file, or one of each");
  }
  let current = stateFile;
  try {
    let line: Line | undefined;
    if (stateFile) {
      line = lineFrom(orThrow(rubik.readState(await textOf(stateFile, rubik.maxFileBytes))));
      if (!moveFile) return studio.replace(line, `Opened ${stateFile.name}.`);
    }
    if (!moveFile) return;
    current = moveFile;
    const text = await textOf(moveFile, rubik.maxFileBytes);
    const cube = line?.cube ?? studio.cube;
    const opened = orThrow(rubik.readMoves(text, cube, reading.value));
    const moves = allMoves(opened.stages);
    if (isTooLong(rubik, cube.size, moves)) throw new Error(TOO_LONG);
    const length = count(moves.length, "move");
    const read = opened.dependsOnLowercase ? ` ${READINGS[reading.value]}` : "";
    const note = `Opened ${moveFile.name}, with ${length}.${read}`;
    if (opened.unfinished) {
      if (line) studio.replace(line, note);
      await studio.solve(opened.stages);
    } else if (line) studio.replace(scripted(rubik, line, opened.stages), note);
    else studio.load(opened.stages, note);
  } catch (error) {
    studio.refuse(`${current?.name} was not opened`, error);
  }
}
