import { cellName } from "../../boards/cell_facts.ts";
import type { Shape } from "../../boards/chess/sketch.ts";
import { arrowOf } from "../../boards/chess/squares.ts";

// PGN keeps circles and arrows in comments, as [%csl Gd4] and [%cal Ge2e4,Rd1h5].
const DRAWINGS = /\[%c[sa]l\s[^\]]*\]\s?/g;
const SHAPE = /\b([GRBY])([a-h][1-8])([a-h][1-8])?\b/g;
const INKS: Record<string, Shape["ink"]> = { G: "green", R: "red", B: "blue", Y: "orange" };

export function shapesIn(comment: string): Shape[] {
  const drawings = comment.match(DRAWINGS)?.join() ?? "";
  return Array.from(drawings.matchAll(SHAPE), ([, letter = "", from = "", to = from]) => ({
    ...arrowOf(from + to),
    ink: INKS[letter] ?? "green",
  }));
}

/** The comment with these shapes in place of those that it had. */
export function withShapes(comment: string, shapes: readonly Shape[]): string {
  const written = ({ from, to, ink }: Shape) =>
    Object.keys(INKS).find((letter) => INKS[letter] === ink) +
    [...new Set([from, to])].map((cell) => cellName(cell, "chess")).join("");
  const command = (name: string, some: Shape[]) =>
    some.length > 0 ? `[%${name} ${some.map(written).join()}] ` : "";
  const circles = shapes.filter(({ from, to }) => from === to);
  const arrows = shapes.filter(({ from, to }) => from !== to);
  return command("csl", circles) + command("cal", arrows) + comment.replace(DRAWINGS, "");
}
