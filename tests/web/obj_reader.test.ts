import { Box3, type BufferGeometry, Mesh } from "three";
import { describe, expect, test } from "vitest";
import { MAX_TRIANGLES, readPiece, readTile } from "../../web/src/boards/three/obj_reader.ts";

/** A pyramid 40 wide and 100 tall, far from the origin. */
const POINTS = ["v 100 50 0", "v 140 50 0", "v 140 50 40", "v 100 50 40", "v 120 150 20"];
const SIDES = ["f 2 1 5", "f 3 2 5", "f 4 3 5", "f 1 4 5"];
const PYRAMID = [...POINTS, "f 1 2 3", "f 1 3 4", ...SIDES].join("\n");

const inFaces = (corner: string) =>
  PYRAMID.replace(/^f.*/gm, (face) => face.replace(/\d/g, corner));

function measure(shape: BufferGeometry) {
  const { min, max } = new Box3().setFromObject(new Mesh(shape));
  const rounded = (values: number[]) => values.map((value) => Math.round(value * 1000) / 1000 + 0);
  return {
    triangles: shape.getAttribute("position").count / 3,
    lit: shape.getAttribute("normal").array.every(Number.isFinite),
    min: rounded(min.toArray()),
    max: rounded(max.toArray()),
  };
}

describe("a piece stands centred and at its height when saved", () => {
  test.each([
    ["plainly", PYRAMID],
    ["on Windows", `\ufeff${PYRAMID.replaceAll("\n", "\r\n")}\r\n`],
    ["with lone carriage returns", PYRAMID.replaceAll("\n", "\r")],
    ["with tabs and remarks", PYRAMID.replaceAll(" ", "\t").replaceAll("\n", " # ü\n\n  ")],
    ["with a continued line", PYRAMID.replace("f 1 2 3", "f 1 2 \\\n3")],
    ["with a quad", [...POINTS, "f 1 2 3 4", ...SIDES].join("\n")],
    ["with normals and texture points", `vn 0 1 0\nvt 0 0\n${inFaces("$&/1/1")}`],
    ["with normals that it does not have", inFaces("$&//9")],
    ["with indices from the end", [...POINTS, "f -5 -4 -3 -2", ...SIDES].join("\n")],
    ["with vertex colours", PYRAMID.replace(/^v.*/gm, "$& 1 0.5 0")],
    ["in tiny units", PYRAMID.replace(/^v.*/gm, (line) => line.replace(/\d+/g, "$&e-6"))],
    ["with z up", PYRAMID.replace(/^v (\d+) (\d+) (\d+)/gm, "v $1 -$3 $2")],
    ["with a loose edge and a stray point", `${PYRAMID}\nv 900 900 900\nl 1 6\np 6`],
    [
      "as several objects with materials",
      ["mtllib set.mtl", "o Foot", ...POINTS, "usemtl felt", "s off", "f 1 2 3 4"]
        .concat("o Body", "g all", "usemtl ivory", "s 1", SIDES)
        .join("\n"),
    ],
  ])("%s", (_, text) => {
    const expected = { triangles: 6, lit: true, min: [-0.1, 0, -0.1], max: [0.1, 0.5, 0.1] };
    expect(measure(readPiece(text, 0.5))).toEqual(expected);
  });
});

test("a piece that leans is centred on its base", () => {
  const leaning = PYRAMID.replace("v 120 150 20", "v 160 150 20");
  expect(measure(readPiece(leaning, 1))).toMatchObject({
    min: [-0.2, 0, -0.2],
    max: [0.4, 1, 0.2],
  });
});

test("a squat piece is kept inside its cell", () => {
  const squat = PYRAMID.replace("v 120 150 20", "v 120 60 20");
  expect(measure(readPiece(squat, 1)).max).toEqual([0.4, 0.2, 0.4]);
});

test.each([
  ["y", "v 5 2 5\nv 5 2 9\nv 9 2 9\nv 9 2 5\nf 1 2 3 4"],
  ["z", "v 5 5 2\nv 9 5 2\nv 9 9 2\nv 5 9 2\nf 1 2 3 4"],
])("a flat tile with %s up fills one square", (_, text) => {
  expect(measure(readTile(text))).toMatchObject({ min: [-0.5, 0, -0.5], max: [0.5, 0, 0.5] });
});

test("a thick tile has its top at the board's surface", () => {
  expect(measure(readTile(PYRAMID))).toMatchObject({
    min: [-0.5, -0.12, -0.5],
    max: [0.5, 0, 0.5],
  });
});

test.each([
  ["nothing in it", "", "it has no faces"],
  ["a web page in it", "<!doctype html><p>Not found", "it has no faces"],
  ["decimal commas", PYRAMID.replace("140 50 0", "1,4 0,5 0"), "line 2: a vertex needs three"],
  ["a vertex cut short", "v 1 2", "line 1: a vertex needs three numbers"],
  ["a face cut short", `${PYRAMID}\nf 1 2`, "line 12: a face needs three corners"],
  ["a vertex missing", `${PYRAMID}\nf 1 2 6/1`, 'line 12: there is no vertex "6/1"'],
  ["no size", "v 1 1 1\nf 1 1 1", "its size cannot be measured"],
  ["too many faces", PYRAMID + "\nf 1 2 3".repeat(MAX_TRIANGLES), "the most allowed is 100000"],
])("a file with %s is refused with the cause", (_, text, cause) => {
  expect(() => readPiece(text, 1)).toThrow(cause);
});
