import { expect, test } from "vitest";
import { down, pathsOf, rangeOf } from "../../web/src/ui/graph_shape.ts";

test("the range takes in zero and every value, and is never empty", () => {
  expect(rangeOf([[3, undefined, 9], [-2]])).toEqual([-2, 9]);
  expect(rangeOf([[0, 0]])).toEqual([0, 1]);
});

test("a value beyond the range is drawn at its edge", () => {
  expect([down(5, [-1, 1]), down(-5, [-1, 1])]).toEqual([down(1, [-1, 1]), down(-1, [-1, 1])]);
});

test("the line and its area break where a value is missing", () => {
  const { line, area } = pathsOf([0, 0, undefined, 0, 0], 4, [-1, 1]);
  expect(line).toBe("M0.00 50.00L25.00 50.00M75.00 50.00L100.00 50.00");
  expect(area.match(/Z/g)).toHaveLength(2);
});
