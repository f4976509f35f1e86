import { effect, type ReadonlySignal } from "@preact/signals";
import sprite from "cm-chessboard/assets/pieces/standard.svg?raw";
import { pieceSet } from "../settings/appearance.ts";
import { pieceName } from "./piece.tsx";
import { imageSetName, loadImageSet } from "./piece_images.ts";

/** In the order of Unicode's chess symbols, which begin with six hollow and go on with six solid. */
const TYPES = [..."KQRBNP"];
const HOLLOW_KING = 0x2654;
/** Keeps a phone from drawing the solid pawn as an emoji. */
const AS_TEXT = "\ufe0e";
const TINTED_TONES = ["east", "north", "west", "south"];
/** The side of a drawing's square. */
const SIZE = 40;

interface Part {
  /** Its id in the sprite, such as "wk". */
  id: string;
  /** Its name in an image set, such as "white_king". */
  name: string;
  index: number;
  black: boolean;
}

const PARTS: Part[] = ["white", "black"].flatMap((colour) =>
  TYPES.map((type, index) => ({
    id: colour.charAt(0) + type.toLowerCase(),
    name: `${colour}_${pieceName(type)}`,
    index,
    black: colour === "black",
  })),
);

function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The solid symbol gives the body its colour, and the hollow one over it the lines. */
function unicodeDrawing({ id, index, black }: Part): Element {
  const symbol = (offset: number, look: string) =>
    svg(
      "text",
      { x: SIZE / 2, y: 0.84 * SIZE, class: `piece-symbol ${look}` },
      String.fromCodePoint(HOLLOW_KING + offset + index) + AS_TEXT,
    );
  const body = symbol(TYPES.length, "body");
  return svg("g", { id }, body, symbol(black ? TYPES.length : 0, "lines"));
}

function imageDrawing({ id }: Part, href: string): Element {
  return svg("g", { id }, svg("image", { href, class: "piece-image", width: SIZE, height: SIZE }));
}

/** Multiplies a white piece's image by a side's colour. */
function tint(tone: string): Element {
  return svg(
    "filter",
    { id: `tint-${tone}`, class: `tone-${tone}`, "color-interpolation-filters": "sRGB" },
    svg("feFlood", { class: "piece-tint" }),
    svg("feComposite", { in2: "SourceGraphic", operator: "arithmetic", k1: 1 }),
  );
}

/**
 * Puts the twelve drawings that every flat piece refers to in the page, and keeps them those of
 * the chosen set. The built-in ones have their white replaced by the current colour, so that one
 * set serves six armies. An operator's set is asked for again with each change of `retry`.
 */
export function installPieceSprite(retry: ReadonlySignal<unknown>): void {
  const holder = document.createElement("div");
  holder.id = "piece-sprite";
  holder.ariaHidden = "true";
  holder.innerHTML = sprite.replace(/^<\?xml.*?>/, "").replaceAll("#FFFFFF", "currentColor");
  holder.querySelector("svg")?.append(...TINTED_TONES.map(tint));
  document.body.append(holder);

  const present = ({ id }: Part) => holder.querySelector(`#${id}`);
  const builtIn = new Map(PARTS.map((part) => [part, present(part)]));
  const show = (drawing: (part: Part) => Element | undefined) => {
    for (const part of PARTS) present(part)?.replaceWith(drawing(part) ?? builtIn.get(part) ?? "");
  };
  effect(() => {
    const name = imageSetName(pieceSet.value);
    if (name === undefined) {
      show((part) => (pieceSet.value === "unicode" ? unicodeDrawing(part) : undefined));
      return;
    }
    void retry.value;
    let wanted = true;
    void loadImageSet(name).then((images) => {
      if (!wanted) return;
      show((part) => {
        const href = images.get(part.name);
        return href ? imageDrawing(part, href) : undefined;
      });
    });
    return () => {
      wanted = false;
    };
  });
}
