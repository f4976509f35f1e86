import type { Rubik } from "../../../engine/rubik.ts";
import { scrambleText } from "./scramble.ts";
import { DNF, hundredthsOf, resultOf, type Solve } from "./solve.ts";

const HEADER = "date,size,cube,seconds,penalty,result,scramble";

function seconds(hundredths: number): string {
  return hundredths === DNF ? "DNF" : (hundredths / 100).toFixed(2);
}

/** No field can hold a comma or a double quote, so none is quoted. */
export function solvesCsv(rubik: Rubik, solves: Solve[]): string {
  const rows = solves.map((solve) => [
    new Date(solve.at).toISOString(),
    `${solve.size}x${solve.size}`,
    solve.onScreen ? "on screen" : "real",
    seconds(hundredthsOf(solve.timeMs)),
    solve.penalty === "none" ? "" : solve.penalty,
    seconds(resultOf(solve)),
    scrambleText(rubik, solve),
  ]);
  return `${[HEADER, ...rows.map((row) => row.join(","))].join("\r\n")}\r\n`;
}
