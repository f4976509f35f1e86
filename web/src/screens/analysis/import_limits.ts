// An import is held in memory, so it has limits. A study may grow past them, and its export then says
// so in its first line, which PGN readers skip. Such a file is read in parts, and has no limit.

export const MAX_GAMES = 10_000;
export const MAX_BYTES = 5 * 1024 * 1024;
export const LARGE_STUDY = "%sixfold-study";

/** The page gets a turn after this many games are read or written. */
export const GAMES_AT_ONCE = 100;

export function pageTurn(): Promise<void> {
  // Timers would run once a second in a tab that is out of sight.
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resume) => {
    port1.onmessage = () => {
      port1.close();
      resume();
    };
  });
}
