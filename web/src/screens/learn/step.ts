import type { Setup } from "../../engine/engine.ts";
import type { Snapshot } from "../../engine/replay.ts";
import type { Laws } from "./laws.ts";

/** One move to find. */
export interface Task {
  ask: string;
  /** A move that does it, in machine form. Its cell gets the star. */
  solution: string;
  /** The rivals' moves that follow it. */
  replies?: string[];
  /** Whether the star is kept back until a wrong try. */
  unaided?: boolean;
  /** Accepts other moves too. Nothing may follow such a task, or that could go amiss. */
  met?(after: Snapshot): boolean;
  /** After a wrong try. By default it says which coordinates were right. */
  nudge?: string;
}

/** A text, which may quote the laws of the step's rules as a full table has them. */
export type Words = string | ((laws: Laws) => string);

export interface Step {
  /** Its address is `/learn#ID`, and stored progress names it. */
  id: string;
  chapter: "The cube" | "The pieces" | "The game" | "More games";
  title: string;
  /** The type of the piece that stands for it. */
  emblem: string;
  text: Words;
  praise: Words;
  setup: Setup;
  tasks: Task[];
}

export function spell(words: Words, laws: Laws): string {
  return typeof words === "string" ? words : words(laws);
}
