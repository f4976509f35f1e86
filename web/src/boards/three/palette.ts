import { Color } from "three";
import { toneOf } from "../../ui/sides.tsx";

/** The lightness, in linear light, under which a colour needs a light outline. */
const DARK = 0.05;

/** The style sheet's colours, so that the scenes and the flat boards agree in every theme. */
export class Palette {
  readonly #style: CSSStyleDeclaration;
  readonly #known = new Map<string, Color>();

  constructor(element: Element) {
    this.#style = getComputedStyle(element);
  }

  /** Call it when the theme has changed. */
  forget(): void {
    this.#known.clear();
  }

  named(name: string): Color {
    const colour = this.#known.get(name) ?? new Color(this.#style.getPropertyValue(`--${name}`));
    this.#known.set(name, colour);
    return colour;
  }

  side(side: number): Color {
    return this.named(toneOf(side));
  }

  /** For what has no outline: White's or Black's colour would vanish on some backdrops. */
  mark(colour: Color): Color {
    if (colour === this.named("black")) return this.named("scene-black-mark");
    return colour === this.named("white") ? this.named("scene-white-mark") : colour;
  }

  /** What sets a thing of this colour off from whatever is behind it. */
  outline({ r, g, b }: Color): Color {
    return this.named((r + g + b) / 3 < DARK ? "scene-light-outline" : "ink");
  }
}
