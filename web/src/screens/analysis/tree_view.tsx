import "./tree_view.css";
import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { MoveMark } from "../../table/play.ts";
import { memo } from "../../ui/memo.tsx";
import { resultText } from "./game_facts.ts";
import { glyphText } from "./glyphs.ts";
import { type MoveNode, nodesOn, type Path } from "./move_tree.ts";
import type { Workbench } from "./workbench.ts";

/** A node and the way to it. `ply` is even for White's moves, and 0 for the game's first. */
interface Place {
  node: MoveNode;
  parent?: Place;
  ply: number;
}

function pathOf(place: Place): Path {
  const path: string[] = [];
  for (let at = place; at.parent; at = at.parent) path.push(at.node.key);
  return path.reverse();
}

function childrenOf(parent: Place): Place[] {
  return parent.node.children.map((node) => ({ node, parent, ply: parent.ply + 1 }));
}

/** A line from its first move on, each move with the variations that could take its place. */
function lineOf(siblings: Place[]): { move: Place; rivals: Place[] }[] {
  const line = [];
  for (let [move, ...rivals] = siblings; move; [move, ...rivals] = childrenOf(move)) {
    line.push({ move, rivals });
  }
  return line;
}

function numberOf({ ply }: Place): string {
  return `${(ply >> 1) + 1}${ply % 2 === 0 ? "." : "…"}`;
}

/** Other programs keep their own data in comments, as [%eval 0.3]. */
function readable(comment: string): string {
  return comment.replace(/\[%[^\]]*\]/g, "").trim();
}

function Remark({ text }: { text: string }) {
  return readable(text) ? <span class="remark">{readable(text)} </span> : null;
}

function Paragraph({ text }: { text: string }) {
  return readable(text) ? <p class="aside-lines remark">{readable(text)}</p> : null;
}

/** The shown move, and those that lead to it. It is given only to the part of the tree that has it. */
interface Shown {
  node: MoveNode;
  way: ReadonlySet<MoveNode>;
}

interface MoveProps {
  place: Place;
  shown?: Shown;
  numbered?: boolean;
  mark?: MoveMark;
  onClick(): void;
}

function Move({ place, shown, numbered, mark, onClick }: MoveProps) {
  const { node } = place;
  const current = node === shown?.node;
  const glyphs = glyphText(node.nags);
  return (
    <button
      type="button"
      class={place.ply % 2 === 0 ? "of-white" : "of-black"}
      aria-label={[numberOf(place), node.notation, glyphs.trim(), mark?.label]
        .filter(Boolean)
        .join(" ")}
      aria-current={current}
      tabIndex={current ? 0 : -1}
      onClick={onClick}
    >
      {numbered && <small>{numberOf(place)} </small>}
      {node.notation}
      {mark && (
        <span class={`judged ${mark.tone}`} role="img" aria-label={mark.label}>
          {mark.symbol}
        </span>
      )}
      {mark && glyphs ? ` (${glyphs.trim()})` : glyphs}
    </button>
  );
}

interface VariationProps {
  bench: Workbench;
  first: Place;
  shown?: Shown;
}

function VariationItem({ bench, first, shown }: VariationProps) {
  let interrupted = true;
  const moves = lineOf([first]).map(({ move, rivals }) => {
    const numbered = interrupted || move.ply % 2 === 0;
    interrupted = rivals.length > 0 || !!readable(move.node.comment);
    return (
      <Fragment key={move.ply}>
        <Remark text={move.node.preface} />
        <Move place={move} {...{ shown, numbered }} onClick={() => bench.go(pathOf(move))} />
        <Remark text={move.node.comment} />
        <Variations {...{ bench, shown }} firsts={rivals} />
      </Fragment>
    );
  });
  return <li>{moves}</li>;
}

/** A node belongs to one game and keeps its path, so it stands for its place. */
const Variation = memo(
  VariationItem,
  (before, now) => before.first.node === now.first.node && before.shown === now.shown,
);

function Variations(props: { bench: Workbench; firsts: Place[]; shown?: Shown }) {
  const { bench, firsts, shown } = props;
  if (firsts.length === 0) return null;
  return (
    <ul class="variations">
      {firsts.map((first) => (
        <Variation
          key={first.node.key}
          {...{ bench, first }}
          shown={shown?.way.has(first.node) ? shown : undefined}
        />
      ))}
    </ul>
  );
}

interface MainMoveProps {
  bench: Workbench;
  /** The number of the step, from 1. */
  step: number;
  move: Place;
  rivals: Place[];
  shown?: Shown;
  mark?: MoveMark;
  numbered: boolean;
  interrupts: boolean;
}

function MainMoveCells(props: MainMoveProps) {
  const { bench, step, move, rivals, shown, mark, numbered, interrupts } = props;
  const go = () => bench.go(bench.mainLine.peek().slice(0, step));
  return (
    <>
      <Paragraph text={move.node.preface} />
      {numbered && (
        <span class="number" aria-hidden="true">
          {(move.ply >> 1) + 1}
        </span>
      )}
      <Move place={move} {...{ shown, mark }} onClick={go} />
      {interrupts && (
        <div class="aside-lines">
          {isNoted(mark) && (
            <span class="remark">
              <span class={`judged ${mark?.tone}`}>
                {mark?.label} {mark?.change}
              </span>{" "}
              {mark?.better && `${mark.better.notation} was best. `}
            </span>
          )}
          <Remark text={move.node.comment} />
          <Variations {...{ bench, shown }} firsts={rivals} />
        </div>
      )}
    </>
  );
}

/** An edit replaces every node before it, so a main line's nodes are compared by what they show. */
const MainMove = memo(
  MainMoveCells,
  (before, now) =>
    (["bench", "step", "shown", "mark", "numbered", "interrupts"] as const).every(
      (name) => before[name] === now[name],
    ) &&
    (["notation", "preface", "comment", "nags"] as const).every(
      (name) => before.move.node[name] === now.move.node[name],
    ) &&
    before.rivals.length === now.rivals.length &&
    before.rivals.every(({ node }, index) => node === now.rivals[index]?.node),
);

function isNoted(mark: MoveMark | undefined): boolean {
  return !!mark && mark.tone !== "sound";
}

/** The main line in two columns, broken wherever there is more to say of a move. */
function mainLine(bench: Workbench, root: Place, marks: ReadonlyMap<number, MoveMark>) {
  const shown = { node: bench.node.value, way: new Set(nodesOn(root.node, bench.path.value)) };
  let interrupts = true;
  return lineOf(childrenOf(root)).map(({ move, rivals }, index) => {
    const mark = marks.get(index + 1);
    const { preface, comment } = move.node;
    const numbered = interrupts || move.ply % 2 === 0 || !!readable(preface);
    interrupts = rivals.length > 0 || !!readable(comment) || isNoted(mark);
    const here = move.node === shown.node || rivals.some(({ node }) => shown.way.has(node));
    return (
      <MainMove
        key={move.ply}
        {...{ bench, move, rivals, mark, numbered, interrupts }}
        step={index + 1}
        shown={here ? shown : undefined}
      />
    );
  });
}

interface Props {
  bench: Workbench;
  /** Judgements of the main line, by the number of the step from 1. */
  marks: ReadonlyMap<number, MoveMark>;
}

/** Every move of the game. The shown one is the list's only stop for Tab. */
export function TreeView({ bench, marks }: Props) {
  const list = useRef<HTMLElement>(null);
  const { root } = bench.game.value;
  const { turn, view } = bench.start.value;
  const result = resultText(bench.result.value);

  // `scrollIntoView` would move the page as well as the list.
  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return;
    const current = box.querySelector<HTMLElement>("[aria-current=true]");
    const top = current ? current.offsetTop - box.scrollTop : -1;
    if (top < 0 || top > box.clientHeight - 2 * (current?.offsetHeight ?? 0)) {
      box.scrollTo(0, (current?.offsetTop ?? 0) - box.clientHeight / 2);
    }
    if (box.contains(document.activeElement)) (current ?? box).focus({ preventScroll: true });
  }, [bench.node.value]);

  const atStart = bench.path.value.length === 0;
  return (
    <section ref={list} class="tree" aria-label="Moves" tabIndex={atStart ? 0 : -1}>
      <Paragraph text={root.comment} />
      {mainLine(bench, { node: root, ply: 2 * (view.round - 1) + turn - 2 }, marks)}
      {root.children.length === 0 && (
        <p class="tree-end muted">Move a piece, or paste a FEN or a PGN.</p>
      )}
      {result && <p class="tree-end figure">{result}</p>}
    </section>
  );
}
