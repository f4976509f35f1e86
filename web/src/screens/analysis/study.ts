import type { PgnGame, PgnLine, PgnMove } from "../../engine/archive.ts";
import { type Engine, type Game, orThrow } from "../../engine/engine.ts";
import { keyOfRules, type Line } from "./address.ts";
import { leaf, type MoveNode } from "./move_tree.ts";

/** All that is on the analysis board: a start, a tree of moves, and what a PGN says beside them. */
export interface Study {
  setup: { rules: string; position: string };
  tags: [name: string, value: string][];
  /** "1-0", "0-1", "1/2-1/2", or "*" if there is none. */
  result: string;
  root: MoveNode;
}

/** A study, and why any moves had to be left out of it. */
export interface Reading {
  study: Study;
  faults: string[];
}

/** Variations that begin with the same move are one in a tree. */
function merged(siblings: readonly MoveNode[]): MoveNode[] {
  const twinsOf = (node: MoveNode) => siblings.filter(({ action }) => action === node.action);
  const firsts = siblings.filter((node) => twinsOf(node)[0] === node);
  return firsts.map((first) => {
    const twins = twinsOf(first);
    if (twins.length === 1) return first;
    const comment = twins
      .map((twin) => twin.comment)
      .join(" ")
      .trim();
    return { ...first, comment, children: merged(twins.flatMap(({ children }) => children)) };
  });
}

/** The nodes with which a line and its variations go on from the game's present position. */
function branchesOf(game: Game, line: PgnLine, faults: string[]): MoveNode[] {
  const played: { node: MoveNode; rivals: MoveNode[] }[] = [];
  let tail: MoveNode[] = [];
  for (const move of line.moves) {
    const rivals = move.variations.flatMap((variation) => branchesOf(game, variation, faults));
    const step = game.check(move.action);
    if (step instanceof Error || step.ruling) {
      const cause = step instanceof Error ? step.message : `“${move.action}” is not a move`;
      faults.push(`at move ${game.round()}, ${cause}`);
      tail = rivals;
      break;
    }
    game.play(step.action);
    const node = {
      ...leaf(step.action, step.notation),
      preface: played.length === 0 ? String(line.comment) : "",
      comment: String(move.comment),
      nags: move.nags.map(Number),
      clockMs: move.clockMs,
    };
    played.push({ node, rivals });
  }
  for (const _ of played) game.undo();
  return played.reduceRight(
    (children, { node, rivals }) => merged([{ ...node, children }, ...rivals]),
    merged(tail),
  );
}

/** Plays every move of a game to check it. Throws if the rules refuse its start. */
export function readGame(engine: Engine, { setup, tags, result, line }: PgnGame): Reading {
  const rules = keyOfRules(setup.rules);
  if (rules !== "chess" && rules !== "chess960") {
    throw new Error(`the analysis board is for chess and Chess960, not “${rules}”`);
  }
  const game = orThrow(engine.start({ rules, position: setup.position }));
  try {
    const faults: string[] = [];
    const children = branchesOf(game, { ...line, comment: "" }, faults);
    const study: Study = {
      setup: { rules, position: game.position() },
      tags: tags.map(([name, value]) => [String(name), String(value)]),
      result: String(result),
      root: { ...leaf(), comment: String(line.comment), children },
    };
    return { study, faults };
  } finally {
    game.delete();
  }
}

/** A game of one line and no remarks. */
export function plainGame({ rules = "chess", position, actions = [] }: Line): PgnGame {
  const moves = actions.map((action) => pgnMove(leaf(action), []));
  return { setup: { rules, position }, tags: [], result: "*", line: { comment: "", moves } };
}

function pgnMove(node: MoveNode, variations: PgnLine[]): PgnMove {
  const { action, notation, comment, nags, clockMs } = node;
  return { action, notation, comment, nags: [...nags], clockMs, variations };
}

function pgnMoves(siblings: readonly MoveNode[]): PgnMove[] {
  const moves: PgnMove[] = [];
  for (let [next, ...rivals] = siblings; next; [next, ...rivals] = next.children) {
    const variations = rivals.map((rival) => ({
      comment: rival.preface,
      moves: pgnMoves([rival]),
    }));
    // PGN has a place for a preface only at the start of a line.
    const before = moves.at(-1);
    if (before && next.preface) before.comment = `${before.comment} ${next.preface}`.trim();
    moves.push(pgnMove(next, variations));
  }
  return moves;
}

export function gameOf({ setup, tags, result, root }: Study): PgnGame {
  const comment = `${root.comment} ${root.children[0]?.preface ?? ""}`.trim();
  return { setup, tags, result, line: { comment, moves: pgnMoves(root.children) } };
}

/** A tag's value, unless it is one of the ways in which files say "unknown". */
export function tagOf({ tags }: Pick<Study, "tags">, name: string): string | undefined {
  const value = tags.find(([tag]) => tag === name)?.[1].replace(/(\.\?\?)+$/, "");
  return value && !/^[?\-\s]*$/.test(value) ? value : undefined;
}
