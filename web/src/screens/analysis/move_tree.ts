/** A position in a tree of variations, with the move that leads to it. Nodes never change. */
export interface MoveNode {
  /** The action, with a prime for each earlier sibling that makes the same move. */
  readonly key: string;
  /** In machine form. Empty at the root. */
  readonly action: string;
  readonly notation: string;
  readonly comment: string;
  /** The comment before the move, where it begins a variation. */
  readonly preface: string;
  /** Numeric annotation glyphs: 1 is !, 2 is ? and so on. */
  readonly nags: readonly number[];
  readonly clockMs?: number;
  /**
   * The position after a move that no game allows: a null move, or one that follows a draw by
   * rule. Play starts afresh from it.
   */
  readonly restart?: string;
  /** The first continues the line, and the others are its variations. */
  readonly children: readonly MoveNode[];
}

/** The keys that lead from the root to a node. */
export type Path = readonly string[];

export function leaf(action = "", notation = ""): MoveNode {
  return { key: action, action, notation, comment: "", preface: "", nags: [], children: [] };
}

/** Tells apart the variations that begin with the same move. */
export function keyed(siblings: readonly MoveNode[]): MoveNode[] {
  return siblings.map((node, index) => {
    const twins = siblings.slice(0, index).filter(({ action }) => action === node.action);
    return { ...node, key: node.action + "'".repeat(twins.length) };
  });
}

export function actionsOf(path: Path): string[] {
  return path.map((key) => key.replaceAll("'", ""));
}

/** The root and each node on the path, as far as the tree has them. */
export function nodesOn(root: MoveNode, path: Path): MoveNode[] {
  const nodes = [root];
  for (const key of path) {
    const next = nodes.at(-1)?.children.find((child) => child.key === key);
    if (!next) break;
    nodes.push(next);
  }
  return nodes;
}

export function nodeAt(root: MoveNode, path: Path): MoveNode | undefined {
  return nodesOn(root, path)[path.length];
}

/** As much of the path as the tree has. */
export function reach(root: MoveNode, path: Path): Path {
  return path.slice(0, nodesOn(root, path).length - 1);
}

/** The path, continued to the end of its line. */
export function lineThrough(root: MoveNode, path: Path): Path {
  const line = [...path];
  for (let node = nodeAt(root, path)?.children[0]; node; node = node.children[0]) {
    line.push(node.key);
  }
  return line;
}

/** The tree with one node changed. A path that it lacks changes nothing. */
export function update(root: MoveNode, path: Path, change: (node: MoveNode) => MoveNode): MoveNode {
  const nodes = nodesOn(root, path);
  const target = nodes.pop();
  if (!target || nodes.length < path.length) return root;
  return nodes.reduceRight((child, parent) => {
    const children = parent.children.map((old) => (old.key === child.key ? child : old));
    return { ...parent, children };
  }, change(target));
}

/** Adds a move after `path`, as a variation if one is there already. */
export function withMove(root: MoveNode, path: Path, move: MoveNode): MoveNode {
  return update(root, path, (node) => ({ ...node, children: [...node.children, move] }));
}

/** Removes the move at the end of `path`, and all that follows it. */
export function withoutMove(root: MoveNode, path: Path): MoveNode {
  return update(root, path.slice(0, -1), (node) => ({
    ...node,
    children: node.children.filter(({ key }) => key !== path.at(-1)),
  }));
}

/** The indices in `path` of the moves that begin a variation. None, on the main line. */
export function branchesOn(root: MoveNode, path: Path): number[] {
  const nodes = nodesOn(root, path);
  return [...path.keys()].filter((index) => nodes[index]?.children[0] !== nodes[index + 1]);
}

function putFirst(root: MoveNode, path: Path, index: number): MoveNode {
  return update(root, path.slice(0, index), (node) => {
    const chosen = node.children.filter(({ key }) => key === path[index]);
    return { ...node, children: [...new Set([...chosen, ...node.children])] };
  });
}

/** Swaps the innermost variation on the path with the line that it branches from. */
export function promoted(root: MoveNode, path: Path): MoveNode {
  const index = branchesOn(root, path).at(-1);
  return index === undefined ? root : putFirst(root, path, index);
}

export function asMainLine(root: MoveNode, path: Path): MoveNode {
  return branchesOn(root, path).reduce((tree, index) => putFirst(tree, path, index), root);
}

/** The path to the variation `offset` places from the innermost one that has any beside it. */
export function neighbour(root: MoveNode, path: Path, offset: 1 | -1): Path | undefined {
  const nodes = nodesOn(root, path);
  const index = path.findLastIndex((_, at) => (nodes[at]?.children.length ?? 0) > 1);
  const siblings = nodes[index]?.children ?? [];
  const next = siblings[siblings.findIndex(({ key }) => key === path[index]) + offset];
  return next && [...path.slice(0, index), next.key];
}
