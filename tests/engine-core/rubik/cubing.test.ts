import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { KPuzzle } from "cubing/kpuzzle";
import { ExperimentalPGNotation, getPuzzleGeometryByDesc } from "cubing/puzzle-geometry";
import { expect, test } from "vitest";

const program = join(import.meta.dirname, "../../../build/bin/sixfold");
const faces = "URFDLB";

function rubik(...words: string[]): string {
  return execFileSync(program, ["rubik", ...words], { encoding: "utf8", stdio: "pipe" }).trim();
}

/** A sticker's place in reading order on its face, from the corners of its outline in space. */
function readingOrder(face: string, outline: number[]): number {
  const [x = 0, y = 0, z = 0] = [0, 1, 2].map((axis) =>
    outline.filter((_, index) => index % 3 === axis).reduce((sum, value) => sum + value),
  );
  const down = face === "U" ? z : face === "D" ? -z : -y;
  const right = face === "R" ? -z : face === "L" ? z : face === "B" ? -x : x;
  return faces.indexOf(face) * 1e6 + down * 1e3 + right;
}

/** The facelets after a formula, by the parser and the geometry of `cubing` alone. */
function oracle(size: number): (formula: string) => string {
  const cuts = Array.from({ length: size >> 1 }, (_, cut) => `f ${(size - 2 * cut - 2) / size}`);
  const geometry = getPuzzleGeometryByDesc(`c ${cuts.join(" ")}`, {
    allMoves: true,
    addRotations: true,
    orientCenters: false,
  });
  const puzzle = new KPuzzle(geometry.getKPuzzleDefinition(true), {
    experimentalPGNotation: new ExperimentalPGNotation(geometry, geometry.getOrbitsDef(true)),
  });
  const model = geometry.get3d();
  const stickers = model.stickers
    .filter((sticker) => !sticker.isDup)
    .map((sticker) => ({ ...sticker, home: model.faces[sticker.face]?.name ?? "" }))
    .sort((a, b) => readingOrder(a.home, a.coords) - readingOrder(b.home, b.coords));
  const colours = new Map(stickers.map((s) => [`${s.orbit} ${s.ord} ${s.ori}`, s.home]));
  const sides = new Map(puzzle.definition.orbits.map((o) => [o.orbitName, o.numOrientations]));

  return (formula) => {
    const moved = puzzle.algToTransformation(formula).transformationData;
    const shown = stickers.map(({ orbit, ord, ori }) => {
      const count = sides.get(orbit) ?? 1;
      const side = (ori + count - (moved[orbit]?.orientationDelta[ord] ?? 0)) % count;
      return colours.get(`${orbit} ${moved[orbit]?.permutation[ord]} ${side}`);
    });
    return shown.join("");
  };
}

/** Makes formulas with every form that both readers know. */
function author(size: number): () => string {
  let state = size;
  const below = (bound: number) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  const pick = (items: ArrayLike<string>) => items[below(items.length)] ?? "";
  const layers = () => {
    const face = pick(faces);
    const depth = 1 + below(size - 1);
    const forms = [face, face, pick("xyz"), `${depth}${face}`];
    if (size > 2) forms.push(`${face}w`, face.toLowerCase());
    if (depth > 1) forms.push(`${depth}${face}w`, `${depth}${face.toLowerCase()}`);
    if (depth > 2) forms.push(`${2 + below(depth - 2)}-${depth}${face}w`);
    if (size > 3) forms.push(pick("mes"));
    if (size % 2 === 1) forms.push(pick("MES"));
    return pick(forms);
  };
  const unit = (level: number): string => {
    const kind = level < 3 ? below(12) : -1;
    const part = () => sequence(1 + below(3), level + 1);
    if (kind === 0) return `(${part()})`;
    if (kind === 1 || kind === 2) return `[${part()}${kind === 1 ? "," : ":"} ${part()}]`;
    return layers();
  };
  const sequence = (length: number, level: number) =>
    Array.from({ length }, () => unit(level) + pick(["", "", "'", "2", "2'", "3", "5'"])).join(" ");
  // Sixfold reads x3 as tutorials do, as a repeat.
  return () => sequence(15, 0).replaceAll("x3", "x'");
}

test.each([2, 3, 4, 5, 6, 7, 11])("formulas mean on the %i-cube what they do in cubing", (size) => {
  const facelets = oracle(size);
  const generate = author(size);
  for (let count = 0; count < 40; count++) {
    const formula = generate();
    const expected = facelets(formula);
    const given = [String(size), formula, "--lowercase", "wide"];
    expect(rubik("apply", ...given), formula).toBe(expected);
    expect(facelets(rubik("moves", ...given, "--simplify")), formula).toBe(expected);
  }
});
