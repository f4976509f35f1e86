import { readGameFile, readPgn } from "../../engine/archive.ts";
import { decodeText, encodingOf } from "../../ui/decode_text.ts";
import { resultOf } from "./address.ts";
import { plainGame } from "./game_tree.ts";
import { GAMES_AT_ONCE, LARGE_STUDY, MAX_BYTES, MAX_GAMES, pageTurn } from "./import_limits.ts";
import { type PackedGame, packed } from "./storage/study.ts";

type Games = (PackedGame | Error)[];

const FEN = /^[a-z\d]+(\/[a-z\d]*){3,}(\s[^\n]*)?$/i;
const GAME_FILE = /^\{\s*"[^"]+"\s*:/;
/** In an export, and only where a game begins. */
const BETWEEN_GAMES = /\n\r?\n(?=\[Event )/;

function checkSize(bytes: number, head: string): void {
  if (bytes > MAX_BYTES && !head.startsWith(LARGE_STUDY)) {
    throw new Error("this is larger than 5 MB; open a part of it");
  }
}

export async function decodeFile(file: Blob, given?: string) {
  checkSize(file.size, await file.slice(0, 100).text());
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = given ?? encodingOf(bytes);
  const text = decodeText(bytes, encoding);
  const doubtful = encoding.startsWith("UTF")
    ? text.includes("\uFFFD")
    : bytes.some((byte) => byte >= 0x80);
  return { file, text, encoding, doubtful };
}

/** `onProgress` is called whenever the page gets a turn. */
async function gamesOfPgn(text: string, onProgress?: (games: number) => void): Promise<Games> {
  const games: Games = [];
  for await (const game of readPgn(text, MAX_GAMES + 1)) {
    if (games.length > 0 && games.length % GAMES_AT_ONCE === 0) {
      onProgress?.(games.length);
      await pageTurn();
    }
    games.push(game instanceof Error ? game : packed(game));
  }
  if (games.length > MAX_GAMES) throw new Error("this has over 10,000 games; open a part of it");
  return games;
}

async function gamesOfLargeStudy(text: string, onProgress: (games: number) => void) {
  const texts = text.split(BETWEEN_GAMES);
  const games: Games = [];
  for (let at = 0; at < texts.length; at += GAMES_AT_ONCE) {
    const part = texts.slice(at, at + GAMES_AT_ONCE).join("\n\n");
    const where = at > 0 ? `counted from game ${games.length + 1}: ` : "";
    for (const game of await gamesOfPgn(part)) {
      games.push(game instanceof Error ? new Error(where + game.message) : game);
    }
    onProgress(games.length);
    await pageTurn();
  }
  return games;
}

/**
 * The games in a FEN, a PGN or a Sixfold game file. A broken game among others is an Error in its
 * place. Rejects, with the cause, if there is not one good game.
 */
export async function gamesIn(given: string, onProgress: (games: number) => void): Promise<Games> {
  const text = given.trim();
  checkSize(text.length, text);
  if (!text) throw new Error("there is nothing to open: paste a FEN or a PGN, or choose a file");
  if (FEN.test(text)) return [packed(plainGame({ position: text }))];
  if (GAME_FILE.test(text)) {
    const { setup, actions, places } = await readGameFile(text);
    // A ruling, such as a resignation, is no move on the board.
    const moves = actions.filter((action) => /^[a-h][1-8]/.test(action));
    return [packed(plainGame({ ...setup, actions: moves, result: resultOf(places) }))];
  }
  const large = text.startsWith(LARGE_STUDY);
  const games = await (large ? gamesOfLargeStudy : gamesOfPgn)(text, onProgress);
  if (games.some((game) => !(game instanceof Error))) return games;
  throw games[0] ?? new Error("this holds neither a FEN nor a game");
}
