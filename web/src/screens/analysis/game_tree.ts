import type { PgnGame, PgnLine, PgnMove } from "../../engine/archive.ts";
import { type Engine, type Game, orThrow } from "../../engine/engine.ts";
import { keyOfRules, type Line, USUAL_START } from "./address.ts";
import { actionsOf, keyed, leaf, type MoveNode, nodesOn, type Path } from "./move_tree.ts";

/** A game on the analysis board: a start, a tree of moves, and what a PGN says beside them. */
export interface GameTree {
  setup: { rules: string; position: string };
  tags: [name: string, value: string][];
  /** "1-0", "0-1", "1/2-1/2", or "*" if there is none. */
  result: string;
  root: MoveNode;
}

/** A game, and why any moves had to be left out of it. */
export interface Reading {
  tree: GameTree;
  faults: string[];
}

/** A part of a line that is a lawful game. */
export interface Stretch {
  setup: GameTree["setup"];
  actions: string[];
}

/** The node that a move in any notation would add at the game's present position. */
export function nodeFor(engine: Engine, game: Game, text: string): MoveNode | Error {
  const step = game.check(text);
  if (!(step instanceof Error)) return leaf(step.action, step.notation);
  const forced = engine.forcedMove(game, text);
  if (forced instanceof Error) return step;
  return { ...leaf(forced.action, forced.notation), restart: forced.position };
}

/** The nodes with which a line and its variations go on from the game's present position. */
function branchesOf(engine: Engine, from: Game, line: PgnLine, faults: string[]): MoveNode[] {
  const played: { node: MoveNode; rivals: MoveNode[] }[] = [];
  let game = from;
  let toUndo = 0;
  let tail: MoveNode[] = [];
  for (const move of line.moves) {
    const rivals = move.variations.flatMap((other) => branchesOf(engine, game, other, faults));
    const made = nodeFor(engine, game, move.action);
    if (made instanceof Error) {
      faults.push(`at move ${game.round()}, ${made.message}`);
      tail = rivals;
      break;
    }
    if (made.restart) {
      const { rules } = game.setup();
      if (game !== from) game.delete();
      game = orThrow(engine.start({ rules, position: made.restart }));
    } else {
      game.play(made.action);
      if (game === from) toUndo++;
    }
    // A variation without a move has no node to hold its comment.
    const asides = move.variations.filter(({ moves }) => moves.length === 0);
    const node = {
      ...made,
      preface: played.length === 0 ? line.comment : "",
      comment: joined(move.comment, ...asides.map(({ comment }) => comment)),
      nags: move.nags,
      clockMs: move.clockMs,
    };
    played.push({ node, rivals });
  }
  if (game !== from) game.delete();
  while (toUndo-- > 0) from.undo();
  return played.reduceRight(
    (children, { node, rivals }) => keyed([{ ...node, children }, ...rivals]),
    keyed(tail),
  );
}

function joined(...comments: string[]): string {
  return comments.filter(Boolean).join(" ").trim();
}

/** Plays every move of a game to check it. Throws if the rules refuse its start. */
export function readGame(engine: Engine, { setup, tags, result, line }: PgnGame): Reading {
  const rules = keyOfRules(engine.rulesFor(setup));
  if (rules !== "chess" && rules !== "chess960") {
    throw new Error(`the analysis board is for chess and Chess960, not “${rules}”`);
  }
  const game = orThrow(engine.start({ rules, position: setup.position }));
  try {
    const faults: string[] = [];
    const children = branchesOf(engine, game, { ...line, comment: "" }, faults);
    const root = { ...leaf(), comment: line.comment, children };
    return { tree: { setup: { rules, position: game.position() }, tags, result, root }, faults };
  } finally {
    game.delete();
  }
}

/** Whether it has nothing that a new game lacks. */
export function isBlank({ setup, tags, result, root }: GameTree): boolean {
  const usual = setup.rules === "chess" && setup.position === USUAL_START;
  return usual && result === "*" && !root.comment && tags.length + root.children.length === 0;
}

/** What to tell of moves that a game had to leave out. */
export function faultText([first, ...more]: readonly string[]): string | undefined {
  const others = more.length > 0 ? ` So were ${more.length} more.` : "";
  return first && `A line was cut short: ${first}.${others}`;
}

/** The path from its last restart on, or all of it. */
export function lastStretch({ setup, root }: GameTree, path: Path): Stretch {
  const nodes = nodesOn(root, path);
  const from = Math.max(
    0,
    nodes.findLastIndex(({ restart }) => restart),
  );
  const position = nodes[from]?.restart ?? setup.position;
  return { setup: { ...setup, position }, actions: actionsOf(path.slice(from)) };
}

/** The path up to its first restart, or all of it. */
export function firstStretch({ setup, root }: GameTree, path: Path): Stretch {
  const end = nodesOn(root, path).findIndex(({ restart }) => restart);
  return { setup, actions: actionsOf(end < 0 ? path : path.slice(0, end - 1)) };
}

/** A game of one line and no remarks. */
export function plainGame(line: Line): PgnGame {
  const { rules = "chess", position, actions = [], tags = [], result = "*", clocksMs } = line;
  const moves = actions.map((action, ply) =>
    pgnMove({ ...leaf(action), clockMs: clocksMs?.[ply] }, []),
  );
  return { setup: { rules, position }, tags, result, line: { comment: "", moves } };
}

function pgnMove(node: MoveNode, variations: PgnLine[]): PgnMove {
  const { action, notation, comment, nags, clockMs } = node;
  return { action, notation, comment: comment.trim(), nags: [...nags], clockMs, variations };
}

function pgnMoves(siblings: readonly MoveNode[]): PgnMove[] {
  const moves: PgnMove[] = [];
  for (let [next, ...rivals] = siblings; next; [next, ...rivals] = next.children) {
    const variations = rivals.map((rival) => ({
      comment: rival.preface.trim(),
      moves: pgnMoves([rival]),
    }));
    // PGN has a place for a preface only at the start of a line.
    const before = moves.at(-1);
    if (before && next.preface) before.comment = joined(before.comment, next.preface);
    moves.push(pgnMove(next, variations));
  }
  return moves;
}

export function gameOf({ setup, tags, result, root }: GameTree): PgnGame {
  const comment = joined(root.comment, root.children[0]?.preface ?? "");
  return { setup, tags, result, line: { comment, moves: pgnMoves(root.children) } };
}

/** A tag's value, unless it is one of the ways in which files say "unknown". */
export function tagOf({ tags }: Pick<GameTree, "tags">, name: string): string | undefined {
  const value = tags.find(([tag]) => tag === name)?.[1].replace(/(\.\?\?)+$/, "");
  return value && !/^[?\-\s]*$/.test(value) ? value : undefined;
}
