// Games in and out of files, and the names of openings. The first call loads their module. Each
// rejects with an Error that names the cause.

import { orThrow, type Setup, type WholeSetup } from "./engine.ts";
import { once } from "./once.ts";

export interface PgnMove {
  /** In UCI. A null move is "0000". */
  action: string;
  /** In SAN. Writing ignores it. */
  notation: string;
  comment: string;
  /** Numeric annotation glyphs: 1 is !, 2 is ? and so on. */
  nags: number[];
  clockMs?: number;
  /** Each is played in place of this move. */
  variations: PgnLine[];
}

export interface PgnLine {
  /** Before the first move. */
  comment: string;
  moves: PgnMove[];
}

export interface PgnGame {
  setup: Setup;
  tags: [string, string][];
  /** "1-0", "0-1", "1/2-1/2" or "*". */
  result: string;
  line: PgnLine;
}

export interface Opening {
  eco: string;
  name: string;
}

type Actions = readonly string[];

const load = once(async () => {
  const { default: createModule } = await import("../../../build/wasm/bin/sixfold_archive.js");
  return createModule();
});

/** The first games of a file, with an Error for each broken one. */
export async function* readPgn(
  file: string | Uint8Array,
  maxGames = 200,
): AsyncGenerator<PgnGame | Error> {
  const reader = new (await load()).PgnFile(file);
  try {
    for (let count = 0; count < maxGames; count++) {
      const game = reader.next();
      if (!game) return;
      yield game as PgnGame | Error;
    }
  } finally {
    reader.delete();
  }
}

export async function writePgn(game: PgnGame): Promise<string> {
  return orThrow((await load()).writePgn(game));
}

/** A played game of chess, with the result that its steps lead to. */
export async function exportPgn(
  setup: Setup,
  actions: Actions,
  tags: PgnGame["tags"] = [],
): Promise<string> {
  return orThrow((await load()).exportPgn(setup, actions, tags));
}

/** `places` are those of a finished game. */
export async function readGameFile(
  text: string,
): Promise<{ setup: WholeSetup; actions: string[]; places?: number[] }> {
  return orThrow((await load()).readGameFile(text));
}

export async function writeGameFile(setup: Setup, actions: Actions): Promise<string> {
  return orThrow((await load()).writeGameFile(setup, actions));
}

/** That of the game's last position with a name. */
export async function findOpening(setup: Setup, actions: Actions): Promise<Opening | undefined> {
  return orThrow((await load()).findOpening(setup, actions));
}
