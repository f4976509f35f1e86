// Results are in hundredths of a second, oldest first. Undefined means that there are too few.

import { DNF } from "./solve.ts";

/** Of each end, rounded up: one result of 5 or 12, and five of 100. */
const TRIMMED_PERCENT = 5;

function mean(results: number[]): number {
  return Math.round(results.reduce((sum, result) => sum + result, 0) / results.length);
}

/** It is a DNF if there are more of those than are trimmed. */
function average(results: number[]): number {
  const trimmed = Math.ceil((results.length * TRIMMED_PERCENT) / 100);
  return mean([...Float64Array.from(results).sort().subarray(trimmed, -trimmed)]);
}

export function best(results: number[]): number | undefined {
  return results.length > 0 ? results.reduce((one, other) => Math.min(one, other)) : undefined;
}

export function currentAverage(results: number[], of: number): number | undefined {
  return results.length >= of ? average(results.slice(-of)) : undefined;
}

export function bestAverage(results: number[], of: number): number | undefined {
  return best(results.slice(of - 1).map((_, first) => average(results.slice(first, first + of))));
}

export function meanOfFinished(results: number[]): number | undefined {
  const finished = results.filter((result) => result !== DNF);
  return finished.length > 0 ? mean(finished) : undefined;
}
