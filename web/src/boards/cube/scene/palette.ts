import { Color } from "three";
import { toneOf } from "../../../ui/sides.tsx";

/** The style sheet's colours, so that the scene and the flat boards agree. */
export class Palette {
  readonly #style = getComputedStyle(document.documentElement);
  readonly #known = new Map<string, Color>();

  named(name: string): Color {
    const colour = this.#known.get(name) ?? new Color(this.#style.getPropertyValue(`--${name}`));
    this.#known.set(name, colour);
    return colour;
  }

  side(side: number): Color {
    return this.named(toneOf(side));
  }
}
