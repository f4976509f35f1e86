/** How the AI spends its time on one move of a local game, in milliseconds. */
export interface Pace {
  /** The most that it searches for. */
  thinkMs: number;
  /** The least time since the move before, so that each can be seen. */
  showMs: number;
}

/** For all the AI's moves between two turns of a person. With drawing, that is about 3 seconds. */
const ROUND_MS = 2500;
const MOST_THINK_MS = 1000;
const MOST_SHOW_MS = 600;
/** The rest of a move's time is for handing the game to the worker, and the answer back. */
const THINKING_SHARE = 0.85;

export function paceAmong(aiSeats: number): Pace {
  const moveMs = ROUND_MS / aiSeats;
  return {
    thinkMs: Math.min(MOST_THINK_MS, Math.round(THINKING_SHARE * moveMs)),
    showMs: Math.min(MOST_SHOW_MS, Math.round(moveMs)),
  };
}
