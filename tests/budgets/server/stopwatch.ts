/** Collects the times that features take, in milliseconds. */
export class Stopwatch {
  private readonly times = new Map<string, number[]>();

  note(feature: string, ms: number): void {
    this.times.set(feature, [...(this.times.get(feature) ?? []), ms]);
  }

  async time<T>(feature: string, work: () => T | Promise<T>): Promise<T> {
    const begun = performance.now();
    const result = await work();
    this.note(feature, performance.now() - begun);
    return result;
  }

  /** Of each feature's last nine times, since the first ones fill caches and prepare statements. */
  medians(): Map<string, number> {
    const median = (times: number[]) =>
      times.sort((a, b) => a - b)[Math.floor((times.length - 1) / 2)] ?? NaN;
    return new Map([...this.times].map(([feature, times]) => [feature, median(times.slice(-9))]));
  }
}

/** Repeats a read until PostgreSQL has settled on its plan on each connection, or for 80 ms. */
export async function repeat(read: () => unknown): Promise<void> {
  const end = performance.now() + 80;
  for (let i = 0; i < 3 || (i < 50 && performance.now() < end); i++) await read();
}
