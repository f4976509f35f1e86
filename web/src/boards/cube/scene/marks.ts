import { type Color, Vector3 } from "three";
import type { Palette } from "../../three/palette.ts";
import { AXES } from "../geometry.ts";
import type { Frame } from "./frame.ts";
import { farSide } from "./lattice.ts";
import { others, type Paint, unit } from "./paint.ts";
import type { Line, LineKind, Mark, Picture, TurnMark } from "./picture.ts";
import { longestRays } from "./rays.ts";
import { centreOf, dimensionOf, floorOf, HALF_CUBE, middleOfLayer, spin } from "./space.ts";

export const DOT_RADIUS = 0.098;
/** How far short of a cell's centre an arrow stops, to leave the piece there clear. */
const ARROW_GAP = 0.3;
/** The arrows around a turning layer: how far from its middle, and their sweep in quarter turns. */
const TURN_ARC = { radius: 4.65, sweep: 0.5, pieces: 6 };

const STROKES: Record<LineKind, { width: number; colour: string }> = {
  last: { width: 0.07, colour: "accent" },
  aim: { width: 0.08, colour: "pick" },
  trace: { width: 0.022, colour: "scene-pick" },
  attack: { width: 0.045, colour: "scene-threat" },
  check: { width: 0.085, colour: "scene-threat" },
  queued: { width: 0.08, colour: "board-queued" },
  hint: { width: 0.075, colour: "advice" },
};

/** The cell whose place the guides and the rulers point out. */
export function cellOfInterest({ hovered, marks }: Picture): number | undefined {
  const chosen = marks.find(({ kind, cell }) => cell >= 0 && (kind === "held" || kind === "focus"));
  return hovered ?? chosen?.cell;
}

/** A rival's move steps back while a piece is in hand, and fades with the layers of its ends. */
export function opacityOfLine({ kind, from, to }: Line, { visibility }: Frame): number {
  if (kind !== "last") return 1;
  const clarity = Math.max(visibility.ofCell(to), from < 0 ? 0 : visibility.ofCell(from));
  return clarity === 0 ? 0 : Math.max(0.3, visibility.busy ? 0 : clarity);
}

/** All that is drawn about the pieces: the core, targets, moves, threats and the selection. */
export class Marks {
  readonly #palette: Palette;
  readonly #paint: Paint;

  constructor(palette: Palette, paint: Paint) {
    this.#palette = palette;
    this.#paint = paint;
  }

  show(frame: Frame): void {
    const { marks, lines, turns = [] } = frame.picture;
    this.#core(frame);
    this.#goals(frame);
    for (const mark of marks) if (mark.cell >= 0) this.#mark(mark, frame);
    const traces = lines.filter(({ kind, from }) => kind === "trace" && from >= 0);
    const arrows = lines.filter(({ kind }) => kind !== "trace");
    for (const line of [...longestRays(traces), ...arrows]) this.#line(line, frame);
    for (const turn of turns) this.#turn(turn, frame);
    this.#guides(frame);
  }

  #colour(side: number | undefined, otherwise: string): Color {
    return side ? this.#palette.side(side) : this.#palette.named(otherwise);
  }

  #core({ picture: { view, viewpoint, layer }, look, visibility }: Frame): void {
    const colour = this.#palette.named("scene-core");
    const alone = look.oneSlice && layer !== undefined;
    const cells = alone ? view.core.filter((cell) => visibility.ofSlice(cell) > 0) : view.core;
    if (cells.length === 0) return;
    const a = centreOf(Math.min(...cells), viewpoint);
    const b = centreOf(Math.max(...cells), viewpoint);
    const size = a.clone().max(b).sub(a.clone().min(b)).addScalar(1);
    this.#paint.block(a.lerp(b, 0.5), size, colour, 0.07, 0.9);
  }

  /** Rivals' open targets would fill the core, so they show only in the chosen layer. */
  #goals({ picture: { view, viewpoint, ownArmies, layer }, visibility }: Frame): void {
    for (const { cell, side, anchored } of view.targets) {
      const floor = floorOf(cell, viewpoint);
      const clarity = visibility.ofCell(cell);
      const colour = this.#palette.mark(this.#palette.side(side));
      if (anchored) {
        const gold = this.#palette.named("scene-core");
        this.#paint.shelf(floor, gold, 0.55 * clarity);
        this.#paint.ring(floor, 1.05, gold, clarity);
      } else if (ownArmies.includes(side)) {
        this.#paint.ring(floor, 0.8, colour, 0.75 * clarity);
      } else if (layer !== undefined && visibility.ofSlice(cell) === 1) {
        this.#paint.ring(floor, 0.25 + 0.07 * side, colour, 0.8);
      }
    }
  }

  #mark({ cell, kind, side, risky }: Mark, { picture, visibility, lens }: Frame): void {
    const { viewpoint, hovered } = picture;
    const [centre, floor] = [centreOf(cell, viewpoint), floorOf(cell, viewpoint)];
    const paint = this.#paint;
    const threat = this.#palette.named("scene-threat");
    const pick = this.#palette.named("pick");
    const risk = this.#palette.named("board-risk");
    // Barred as on the flat boards, so that it differs by more than its colour. The bar sticks out,
    // since the dot shows through whatever is in front of it.
    const bar = (radius: number) => {
      const half = unit(0, 2 * radius).applyQuaternion(lens.camera.quaternion);
      const stroke = { colour: risk, width: 0.7 * radius, through: 0.75 };
      paint.rod(centre.clone().sub(half), centre.clone().add(half), stroke);
    };
    const boxed = (colour: Color, glow: number) => {
      paint.brackets(centre, colour);
      paint.glow(centre, colour, glow);
    };
    switch (kind) {
      case "held":
        boxed(this.#palette.named("scene-pick"), 0.28);
        break;
      case "move": {
        const radius = DOT_RADIUS * (cell === hovered ? 1.5 : 1);
        paint.beacon(centre, radius, risky ? risk : pick);
        paint.panel(floor, 1, 0.5, risky ? risk : this.#palette.named("scene-pick"), 0.22);
        if (risky) bar(radius);
        break;
      }
      case "capture":
        paint.brackets(centre, threat);
        paint.glow(centre, risky ? risk : pick, risky ? 0.5 : 0.25);
        break;
      case "queued":
        boxed(this.#palette.named("board-queued"), 0.3);
        break;
      case "reach":
        paint.beacon(centre, 0.8 * DOT_RADIUS, this.#colour(side, "scene-grid"));
        break;
      case "attacker":
        paint.brackets(centre, this.#palette.mark(this.#colour(side, "scene-threat")));
        break;
      case "danger":
        paint.ring(floor, 1.05, threat, Math.sqrt(visibility.ofPiece(cell)));
        paint.shelf(floor, threat, 0.4 * visibility.ofPiece(cell));
        break;
      case "check":
        boxed(threat, 0.5);
        break;
      case "hint":
        boxed(this.#palette.named("advice"), 0.3);
        break;
      case "focus":
        boxed(this.#palette.named("accent"), 0.14);
        break;
    }
  }

  #line(line: Line, frame: Frame): void {
    const { from, to, kind, side } = line;
    const { viewpoint } = frame.picture;
    const sided = kind === "last" || kind === "trace";
    const colour = this.#colour(sided ? side : undefined, STROKES[kind].colour);
    const stroke = { colour, width: STROKES[kind].width, opacity: opacityOfLine(line, frame) };
    const end = centreOf(to, viewpoint);
    // A piece from the reserve drops in from above.
    const start = from < 0 ? unit(1, 1.25).add(end) : centreOf(from, viewpoint);
    if (from === to) return;
    if (kind === "trace") {
      this.#paint.rod(start, end, { ...stroke, colour: this.#palette.mark(colour), opacity: 0.6 });
      return;
    }
    const gap = end.clone().sub(start).setLength(ARROW_GAP);
    if (kind === "last") {
      this.#paint.dot(start, 0.075, colour, stroke.opacity);
      const clarity = Math.min(stroke.opacity, frame.visibility.ofCell(to));
      this.#paint.ring(floorOf(to, viewpoint), 1, this.#palette.mark(colour), clarity);
    } else {
      start.addScaledVector(gap, 0.6);
    }
    // Of Hodge's three arrows the pointer is at one, and the others' ends must show as well.
    if (kind === "aim" && to !== frame.picture.hovered) this.#paint.brackets(end, colour);
    // A step's arrow would be lost between the pieces at its ends.
    this.#paint.arrow(start, end.sub(gap), { ...stroke, through: kind === "last" ? 0.5 : 0.85 });
  }

  #turn(turn: TurnMark, frame: Frame): void {
    const { viewpoint, arrival } = frame.picture;
    const { axis, layer, kind } = turn;
    const tone = kind === "last" ? "accent" : "advice";
    const colour = this.#palette.mark(this.#colour(kind === "last" ? turn.side : undefined, tone));
    const quiet = kind === "last" && frame.visibility.busy;
    const middle = middleOfLayer(viewpoint, axis, layer);
    const across = dimensionOf(viewpoint, axis);
    const size = new Vector3().setScalar(2 * HALF_CUBE).setComponent(across, 1);
    const moving = arrival?.turn?.axis === axis && arrival.turn.layer === layer;
    const turned = moving ? spin(viewpoint, turn, frame.progress - 1) : undefined;
    const fill = kind === "last" ? 0.05 : 0.12;
    this.#paint.block(middle, size, colour, fill, quiet ? 0.3 : 0.9, turned);

    const stroke = { colour, width: kind === "last" ? 0.06 : 0.085, opacity: quiet ? 0.3 : 1 };
    const { radius, sweep, pieces } = TURN_ARC;
    // `spin` goes by shares of the whole turn, so a half turn's arcs come out twice as long.
    const share = turn.amount === "h" ? 0.65 * sweep : sweep;
    for (const spoke of others(across).flatMap((way) => [unit(way, radius), unit(way, -radius)])) {
      const point = (piece: number) =>
        spoke
          .clone()
          .applyQuaternion(spin(viewpoint, turn, share * (piece / pieces - 0.5)))
          .add(middle);
      for (let piece = 0; piece < pieces - 2; piece++) {
        this.#paint.rod(point(piece), point(piece + 1), stroke);
      }
      this.#paint.arrow(point(pieces - 2), point(pieces), stroke);
    }
  }

  /** Lines from a cell to its shadows on the three far walls, which tell where in depth it lies. */
  #guides(frame: Frame): void {
    const { viewpoint, hovered, layer } = frame.picture;
    const cell = cellOfInterest(frame.picture);
    if (cell === undefined) return;
    const colour = this.#palette.named("scene-grid");
    const centre = centreOf(cell, viewpoint);
    if (hovered !== undefined) this.#paint.brackets(centre, colour, 1.06);
    if (frame.look.oneSlice && layer !== undefined) return;
    for (const across of AXES) {
      const shadow = centre.clone().setComponent(across, farSide(frame, across) * HALF_CUBE);
      this.#paint.wires.line(centre, shadow, colour, 0.7);
      this.#paint.panel(shadow, across, 1, colour, 0.28);
    }
  }
}
