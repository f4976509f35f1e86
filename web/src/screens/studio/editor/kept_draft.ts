import type { Cube } from "../../../engine/rubik.ts";
import { keep, kept } from "../kept_text.ts";

/** Each size has its draft, and the one that was last cleared, copied over or applied. */
type Shelf = "draft" | "former";

export function keepCube(shelf: Shelf, { size, stickers }: Cube): void {
  keep(`${shelf}.${size}`, stickers.join(""));
}

export function keptCube(shelf: Shelf, size: number): Cube | undefined {
  const text = kept(`${shelf}.${size}`, String) ?? "";
  if (text.length !== 6 * size * size || !/^[0-6]+$/.test(text)) return undefined;
  return { size, stickers: Uint8Array.from(text, Number) };
}

/** Where the editor stood. */
export interface Place {
  open: boolean;
  size: number;
  cursor: number;
  painted: boolean;
}

export function keepPlace(change: Partial<Place>): void {
  keep("editor", JSON.stringify({ ...keptPlace(), ...change }));
}

export function keptPlace(): Partial<Place> {
  return kept("editor", (text) => ({ ...JSON.parse(text) })) ?? {};
}
