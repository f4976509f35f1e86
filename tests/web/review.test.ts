import { expect, test, vi } from "vitest";
import { reviewGame } from "../../web/src/engine/review.ts";

// Node has no web workers, so the real engine searches in place.
vi.mock("../../web/src/engine/searcher.ts", async () => {
  const { loadSearch } = await import("../../web/src/engine/search.ts");
  const search = await loadSearch();
  return {
    Searcher: class {
      search = search;
      dispose() {}
    },
  };
});

const ROUND = "Kg8 Rb1 Kh8 Ra1";
const BOARD = "7k/8/6K1/8/8/8/8/R7 b - -";

const review = (position: string, steps: string) =>
  reviewGame({ rules: "chess", position }, steps.split(" "), { limits: { depth: 4 } });

test.each([
  ["a threefold repetition", `${BOARD} 0 1`, `${ROUND} ${ROUND}`],
  ["the fifty-move rule", `${BOARD} 98 90`, "Kg8 Rb1"],
  ["the seventy-five-move rule", `${BOARD} 148 90`, "Kg8 Rb1"],
  ["stalemate", "7k/8/6K1/8/8/8/8/5Q2 w", "Qf7"],
  ["too little material", "7k/4P3/6K1/8/8/8/8/8 w", "e8=N"],
])("a last move that throws a win away by %s is a blunder", async (_, position, steps) => {
  const verdicts = await review(position, steps);
  expect(verdicts.at(-2)?.chances).toBe(1);
  expect(verdicts.at(-1)).toMatchObject({ chances: 0, score: 0, judgement: "blunder" });
});

test("a claim leaves the graph level, and a draw that nobody claims does not end it", async () => {
  const claimed = await review(`${BOARD} 0 1`, `${ROUND} ${ROUND} claim`);
  expect(claimed.slice(-2)).toMatchObject([
    { chances: 0, judgement: "blunder" },
    { chances: 0, judgement: undefined },
  ]);
  const playedOn = await review(`${BOARD} 0 1`, `${ROUND} ${ROUND} Kg8 Ra8#`);
  expect(playedOn.at(-1)?.chances).toBe(1);
});
