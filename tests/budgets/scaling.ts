import { expect } from "@playwright/test";

/** The usual size, and ten times that. */
export const SCALES = [1, 10] as const;

/** Whether ten times the size is ten times the job, or the same job among more data. */
export type Job = "grows" | "same";

/** Leaves room for noise. Work that grows with the square is a hundredfold. */
const MOST_GROWTH = { grows: 15, same: 3 };
const NOISE_MS = 20;

/** Collects each feature's time at both scales. */
export class Scaling {
  readonly #rows = new Map<string, { job: Job; times: number[] }>();

  add(feature: string, job: Job, ms: number): void {
    this.#rows.set(feature, { job, times: [...(this.#rows.get(feature)?.times ?? []), ms] });
  }

  /** Prints the times, and fails the test for each that has grown faster than its job. */
  judge(): void {
    for (const [feature, { job, times }] of this.#rows) {
      const [usual = NaN, tenfold = NaN] = times;
      console.log(feature.padEnd(52), ...times.map((ms) => `${ms.toFixed(0).padStart(6)} ms`));
      expect.soft(tenfold, feature).toBeLessThan(usual * MOST_GROWTH[job] + NOISE_MS);
    }
  }
}
