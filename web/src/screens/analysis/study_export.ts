import { writePgn } from "../../engine/archive.ts";
import { saveFile } from "../../ui/save_file.ts";
import { profileLine } from "./site_profile.ts";
import { nameOf, type Study, type StudyGame, unpacked } from "./storage/study.ts";

/** The page gets a turn after this many games. */
const GAMES_AT_ONCE = 100;

/** Every game of a study, as a file that imports as the same study. */
export async function studyPgn(study: Study, games: readonly StudyGame[]): Promise<string> {
  const parts = study.profile ? [profileLine(study.profile)] : [];
  for (const [index, game] of games.entries()) {
    parts.push(await writePgn({ ...unpacked(game), result: game.result }));
    if ((index + 1) % GAMES_AT_ONCE === 0) await new Promise((resume) => setTimeout(resume));
  }
  return parts.join("");
}

export async function downloadStudy(study: Study, games: readonly StudyGame[]): Promise<void> {
  saveFile(`${nameOf(study)}.pgn`, await studyPgn(study, games));
}
