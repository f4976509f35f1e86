// A line remembers its own turns. Any other change ends the line and begins a new one, and the
// lines that have ended are kept here, as the text of their links.

/** Of the lines on both sides of the present one. The oldest go first, and the nearest never. */
export const MOST_LINES = 200;
export const MOST_CHARACTERS = 500_000;

interface Entry {
  text: string;
  /** How many of the line's moves were played when it began. */
  base: number;
}

export interface UndoHistory {
  /** Of the present line. */
  base: number;
  /** The nearest is last, in both. */
  past: Entry[];
  /** `from` is how many moves of the line before it were played when it was undone. */
  future: (Entry & { from: number })[];
}

export const NOTHING_TO_UNDO: UndoHistory = { base: 0, past: [], future: [] };

function bounded(history: UndoHistory): UndoHistory {
  const [past, future] = [history.past.slice(), history.future.slice()];
  let characters = [...past, ...future].reduce((sum, { text }) => sum + text.length, 0);
  while (past.length + future.length > MOST_LINES || characters > MOST_CHARACTERS) {
    const dropped = [past, future].find(({ length }) => length > 1)?.shift();
    if (!dropped) break;
    characters -= dropped.text.length;
  }
  return { ...history, past, future };
}

/** After the line `ended` has given way to one that begins at `base`. */
export function branched(history: UndoHistory, ended: string, base: number): UndoHistory {
  const past = [...history.past, { text: ended, base: history.base }];
  return bounded({ base, past, future: [] });
}

/** After the line `left` has given way to the one before it, which stands at `from`. */
export function undone({ base, past, future }: UndoHistory, left: string, from: number) {
  return bounded({
    base: past.at(-1)?.base ?? 0,
    past: past.slice(0, -1),
    future: [...future, { text: left, base, from }],
  });
}

export function redone({ base, past, future }: UndoHistory, left: string): UndoHistory {
  return bounded({
    base: future.at(-1)?.base ?? 0,
    past: [...past, { text: left, base }],
    future: future.slice(0, -1),
  });
}

/** Throws if the text is not the JSON of a history. */
export function readUndoHistory(text: string): UndoHistory {
  const { base, past, future }: UndoHistory = JSON.parse(text);
  const sound = (entry: Entry) => typeof entry.text === "string" && Number.isInteger(entry.base);
  if (Number.isInteger(base) && past.every(sound) && future.every(sound)) {
    return { base, past, future };
  }
  throw new Error("the undo history is damaged");
}
