import { writePgn } from "../../engine/archive.ts";
import { saveFile } from "../../ui/save_file.ts";
import { GAMES_AT_ONCE, LARGE_STUDY, MAX_BYTES, MAX_GAMES, pageTurn } from "./import_limits.ts";
import { profileLine } from "./site_profile.ts";
import { nameOf, type Study, type StudyGame, unpacked } from "./storage/study.ts";

/** Every game of a study, as a file that imports as the same study. */
export async function studyPgn(study: Study, games: readonly StudyGame[]): Promise<string> {
  const parts = study.profile ? [profileLine(study.profile)] : [];
  for (const [index, game] of games.entries()) {
    parts.push(await writePgn({ ...unpacked(game), result: game.result }));
    if ((index + 1) % GAMES_AT_ONCE === 0) await pageTurn();
  }
  const pgn = parts.join("");
  const large = games.length > MAX_GAMES || new Blob([pgn]).size > MAX_BYTES;
  return large ? `${LARGE_STUDY}\n${pgn}` : pgn;
}

export async function downloadStudy(study: Study, games: readonly StudyGame[]): Promise<void> {
  saveFile(`${nameOf(study)}.pgn`, await studyPgn(study, games));
}
