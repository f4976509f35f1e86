import { Box3, type BufferGeometry, Mesh, Vector3 } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";

/** The cube draws 48 pawns, so a model much finer than this would make it crawl. */
export const MAX_TRIANGLES = 100_000;
const CREASE_RAD = 0.7;
/** In cells. */
const MAX_PIECE_WIDTH = 0.8;
const MAX_TILE_THICKNESS = 0.12;
/** The share of a piece's height that counts as its base. */
const BASE = 0.1;
/** `toCreasedNormals` joins points that are a hundredth apart, so it needs a large model. */
const WORKING_SIZE = 1000;

/**
 * The points and faces alone, checked. The loader would read a bad number as part of one, and
 * make a whole object into lines for one loose edge; and colours come from the theme.
 */
function surfaceOf(text: string): string {
  const kept: string[] = [];
  let [points, triangles] = [0, 0];
  let begun = "";
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const statement = begun + line.replace(/#.*/, "").trim();
    begun = statement.endsWith("\\") ? `${statement.slice(0, -1)} ` : "";
    if (begun) continue;
    const [keyword, ...words] = statement.trim().split(/\s+/);
    const fault = (cause: string) => new Error(`line ${index + 1}: ${cause}`);
    if (keyword === "v") {
      const place = words.slice(0, 3);
      if (place.filter((word) => Number.isFinite(Number(word))).length < 3) {
        throw fault(`a vertex needs three numbers, not "${place.join(" ").slice(0, 40)}"`);
      }
      points++;
      kept.push(`v ${place.join(" ")}`);
    } else if (keyword === "f") {
      const corners = words.map((word) => Number(word.split("/")[0]));
      const stray = corners.findIndex(
        (at) => !Number.isInteger(at) || !at || Math.abs(at) > points,
      );
      if (stray >= 0) throw fault(`there is no vertex "${words[stray]?.slice(0, 40)}"`);
      if (corners.length < 3) throw fault("a face needs three corners");
      triangles += corners.length - 2;
      kept.push(`f ${corners.join(" ")}`);
    }
  }
  if (triangles === 0) throw new Error("it has no faces; is it a Wavefront OBJ file in UTF-8?");
  if (triangles > MAX_TRIANGLES) {
    throw new Error(`it has ${triangles} triangles, and the most allowed is ${MAX_TRIANGLES}`);
  }
  return kept.join("\n");
}

function boundsOf(shape: BufferGeometry): Box3 {
  shape.computeBoundingBox();
  return shape.boundingBox?.clone() ?? new Box3();
}

function sizeOf(shape: BufferGeometry): Vector3 {
  return boundsOf(shape).getSize(new Vector3());
}

/** All of a file's objects as one shape, smooth except at its sharp edges. */
function readShape(text: string): BufferGeometry {
  const [mesh] = new OBJLoader().parse(surfaceOf(text)).children;
  if (!(mesh instanceof Mesh)) throw new Error("it has no faces");
  const shape: BufferGeometry = mesh.geometry.deleteAttribute("uv");
  const scale = WORKING_SIZE / sizeOf(shape).length();
  if (!Number.isFinite(scale) || scale === 0) throw new Error("its size cannot be measured");
  return toCreasedNormals(shape.center().scale(scale, scale, scale), CREASE_RAD);
}

/** A knight's head juts out, so a piece is centred on its base. */
function middleOfBase(shape: BufferGeometry): Vector3 {
  const { min, max } = boundsOf(shape);
  const positions = shape.getAttribute("position");
  const [base, point] = [new Box3(), new Vector3()];
  for (let index = 0; index < positions.count; index++) {
    point.fromBufferAttribute(positions, index);
    if (point.y <= min.y + BASE * (max.y - min.y)) base.expandByPoint(point);
  }
  return base.getCenter(point).setY(min.y);
}

/** A piece `height` cells tall, with its foot at the origin. Throws the cause if there is none. */
export function readPiece(text: string, height: number): BufferGeometry {
  const shape = readShape(text);
  const saved = sizeOf(shape);
  // CAD programs save with z up.
  if (saved.z > 1.15 * Math.max(saved.x, saved.y)) shape.rotateX(-Math.PI / 2);
  const { x, y, z } = sizeOf(shape);
  const scale = Math.min(height / y, MAX_PIECE_WIDTH / Math.max(x, z));
  const foot = middleOfBase(shape);
  return shape.translate(-foot.x, -foot.y, -foot.z).scale(scale, scale, scale);
}

/** A tile one cell square, with its top at the origin. Throws the cause if there is none. */
export function readTile(text: string): BufferGeometry {
  const shape = readShape(text);
  const saved = sizeOf(shape);
  if (saved.z < 0.85 * Math.min(saved.x, saved.y)) shape.rotateX(-Math.PI / 2);
  const { x, y, z } = sizeOf(shape);
  if (Math.min(x, z) < 1) throw new Error("it does not lie flat");
  const upright = Math.min(1 / Math.max(x, z), MAX_TILE_THICKNESS / y);
  return shape.translate(0, -y / 2, 0).scale(1 / x, upright, 1 / z);
}
