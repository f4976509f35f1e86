import { loadEngine, orThrow, type Setup } from "../../web/src/engine/engine.ts";

export interface RandomMove {
  side: number;
  action: string;
  notation: string;
  /** Another draw from the same position. */
  alternative: string;
}

export const CHESS: Setup = { rules: "chess" };
export const ENDLESS_CUBE: Setup = { rules: "classic", rounds: 0, goal: 0 };

/** About how many captures a game has, so that a long one keeps its pieces. */
const CAPTURES = 20;

/** A game of random moves that is not over. Its seed decides it. */
export async function randomGame(setup: Setup, length: number, seed = 1) {
  let state = seed;
  const random = () => {
    state = (state * 48_271) % (2 ** 31 - 1);
    return state / 2 ** 31;
  };
  const game = orThrow((await loadEngine()).start(setup));
  const moves: RandomMove[] = [];
  while (moves.length < length) {
    const legal = game.legalActions();
    const quiet = legal.filter(({ capture }) => !capture);
    const choices = quiet.length > 0 && random() > (10 * CAPTURES) / length ? quiet : legal;
    const draw = () => choices[Math.floor(random() * choices.length)]?.action ?? "";
    const alternative = orThrow(game.check(draw())).notation;
    moves.push({ ...orThrow(game.play(draw())), alternative });
    if (!game.outcome() && !game.claim()) continue;
    for (const _ of moves.splice(-1 - Math.floor(random() * 20))) game.undo();
  }
  const whole = game.setup();
  game.delete();
  return { setup: whole, moves, actions: moves.map(({ action }) => action) };
}

/** One game, with a comment and a variation on every third move. */
export async function annotatedPgn(plies: number): Promise<string> {
  const { moves } = await randomGame(CHESS, plies);
  const words = moves.map(({ notation, alternative }, ply) =>
    ply % 3 === 1 ? `${notation} {A word on ply ${ply}.} (${alternative})` : notation,
  );
  return `${words.join(" ")} *\n`;
}

/** Games of 80 plies, of which 50 differ. */
export async function pgnCollection(games: number): Promise<string> {
  const seeds = Array.from({ length: 50 }, (_, index) => index + 1);
  const played = await Promise.all(seeds.map((seed) => randomGame(CHESS, 80, seed)));
  const texts = played.map(({ moves }) =>
    moves.map(({ notation }, ply) => (ply % 2 ? notation : `${ply / 2 + 1}. ${notation}`)),
  );
  const game = (number: number) =>
    `[Event "Open ${number % 40}"]\n[Site "Oslo"]\n[Date "${1980 + (number % 45)}.05.01"]\n` +
    `[White "Player ${number}"]\n[Black "Player ${number + 1}"]\n[Result "1-0"]\n\n` +
    `${texts[number % texts.length]?.join(" ")} 1-0\n\n`;
  return Array.from({ length: games }, (_, number) => game(number)).join("");
}
