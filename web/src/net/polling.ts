/** Runs `task` now and then while the page is in sight, and on each return to it, until stopped. */
export function poll(task: () => void, intervalMs: number): () => void {
  const run = () => document.hidden || task();
  const timer = setInterval(run, intervalMs);
  const life = new AbortController();
  for (const type of ["focus", "visibilitychange"])
    addEventListener(type, run, { signal: life.signal });
  return () => {
    clearInterval(timer);
    life.abort();
  };
}
