import type { BufferGeometry } from "three";
import { causeOf } from "../../net/api.ts";
import { listModelSets } from "./model_listing.ts";
import { fileOf, isTile, PARTS, type Part, PIECE_NAMES } from "./model_parts.ts";
import { PIECE_HEIGHTS, type PieceType } from "./piece_shapes.ts";

const TIMEOUT_MS = 60_000;

/** What could be read of an operator's set. The built-in shapes stand in for the rest. */
export interface ModelSet {
  name: string;
  shapes: ReadonlyMap<Part, BufferGeometry>;
  /** A line for each file that failed, or one for the whole set. */
  faults: string[];
}

function heightOf(part: Part): number {
  const types = Object.keys(PIECE_NAMES) as PieceType[];
  return PIECE_HEIGHTS[types.find((type) => part.endsWith(PIECE_NAMES[type])) ?? "P"];
}

async function loadPart(part: Part, url: string | undefined): Promise<BufferGeometry> {
  if (!url) throw new Error("the file is missing");
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const [text, { readPiece, readTile }] = await Promise.all([
    response.text(),
    import("./obj_reader.ts"),
  ]);
  return isTile(part) ? readTile(text) : readPiece(text, heightOf(part));
}

/** Never rejects: whatever goes wrong is among the faults. */
export async function loadModelSet(name: string): Promise<ModelSet> {
  const shapes = new Map<Part, BufferGeometry>();
  try {
    const files = (await listModelSets()).find((set) => set.name === name)?.files;
    if (!files) throw new Error("this server has no such set");
    const faults = await Promise.all(
      PARTS.map((part) =>
        loadPart(part, files[part]).then(
          (shape) => void shapes.set(part, shape),
          (error) => `${fileOf(part)}: ${causeOf(error)}`,
        ),
      ),
    );
    return { name, shapes, faults: faults.filter((fault) => fault !== undefined) };
  } catch (error) {
    return { name, shapes, faults: [causeOf(error)] };
  }
}
