import { type PgnGame, readGameFile, readPgn } from "../../engine/archive.ts";
import { decodeText, encodingOf } from "../../ui/decode_text.ts";
import { resultOf } from "./address.ts";
import { plainGame } from "./game_tree.ts";

// Reading blocks the page, so it has limits.
const MAX_GAMES = 10_000;
const MAX_BYTES = 5 * 1024 * 1024;

const FEN = /^[a-z\d]+(\/[a-z\d]*){3,}(\s[^\n]*)?$/i;
const GAME_FILE = /^\{\s*"[^"]+"\s*:/;

function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new Error("this is larger than 5 MB; open a part of it");
}

export async function decodeFile(file: Blob, given?: string) {
  checkSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = given ?? encodingOf(bytes);
  const text = decodeText(bytes, encoding);
  const doubtful = encoding.startsWith("UTF")
    ? text.includes("\uFFFD")
    : bytes.some((byte) => byte >= 0x80);
  return { file, text, encoding, doubtful };
}

/**
 * The games in a FEN, a PGN or a Sixfold game file. A broken game among others is an Error in its
 * place. Rejects, with the cause, if there is not one good game.
 */
export async function gamesIn(given: string): Promise<(PgnGame | Error)[]> {
  checkSize(given.length);
  const text = given.trim();
  if (!text) throw new Error("there is nothing to open: paste a FEN or a PGN, or choose a file");
  if (FEN.test(text)) return [plainGame({ position: text })];
  if (GAME_FILE.test(text)) {
    const { setup, actions, places } = await readGameFile(text);
    // A ruling, such as a resignation, is no move on the board.
    const moves = actions.filter((action) => /^[a-h][1-8]/.test(action));
    return [plainGame({ ...setup, actions: moves, result: resultOf(places) })];
  }
  const games = await readPgn(text, MAX_GAMES + 1);
  if (games.length > MAX_GAMES) throw new Error("this has over 10,000 games; open a part of it");
  if (games.some((game) => !(game instanceof Error))) return games;
  throw games[0] ?? new Error("this holds neither a FEN nor a game");
}
