import { batch, signal } from "@preact/signals";
import type { Arrival } from "../../boards/rubik/rubik_picture.ts";
import { allMoves, type Cube, type Moves, type Rubik, type Stage } from "../../engine/rubik.ts";
import type { RubikSolver } from "../../engine/rubik_solver.ts";
import type { Progress } from "../../engine/rubik_worker.ts";
import { count } from "../../ui/words.ts";
import { keptLine, readLine } from "./address.ts";
import type { Chosen } from "./files.ts";
import {
  comesNext,
  type Line,
  lineFrom,
  openScript,
  played,
  scripted,
  seekTo,
  sweepBetween,
  turned,
} from "./line.ts";
import { speed } from "./preferences.ts";
import { type Earlier, type Shortener, ShorterSearch } from "./shorter_search.ts";
import { branched, NOTHING_TO_UNDO, redone, type UndoHistory, undone } from "./undo_history.ts";

/** Faster playback takes several moves at a step, and shows no turning. */
const SHORTEST_STEP_MS = 33;
/** The share of a step that its layer turns for. The rest sets it apart from the next. */
const TURNING = 0.85;

/** Makes a solver, which starts no worker until it is used. */
export type NewSolver = () => Pick<RubikSolver, "solve" | "cancel"> & Shortener;

/** What has just happened, or why it has not. */
export interface Note {
  text: string;
  refused?: boolean;
}

/** A line that was too long to keep comes back with no moves. */
function fitted(history: UndoHistory, { moves }: Line): UndoHistory {
  return { ...history, base: Math.min(history.base, moves.length) };
}

/** The studio's state and what can be done to it, with no DOM. */
export class Studio {
  readonly rubik: Rubik;
  readonly line;
  readonly history;
  readonly arrival = signal<Arrival>();
  /** 1 while the moves play forwards, and -1 backwards. */
  readonly playing = signal<-1 | 0 | 1>(0);
  readonly solving = signal<Progress>();
  readonly shorter: ShorterSearch;
  readonly note = signal<Note>();
  /** A file that was opened alone, until the work changes. Its partner may follow. */
  lastChosen: Chosen | undefined;
  readonly #solver: ReturnType<NewSolver>;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    rubik: Rubik,
    line: Line,
    newSolver: NewSolver,
    history = NOTHING_TO_UNDO,
    earlier?: Earlier,
  ) {
    this.rubik = rubik;
    this.line = signal(line);
    this.history = signal(fitted(history, line));
    this.#solver = newSolver();
    // On a phone the offer itself may be out of sight.
    const onOffer = (moves: number) => {
      if (this.note.value?.refused) return;
      this.note.value = { text: `A shorter solution is on offer: ${count(moves, "move")}.` };
    };
    this.shorter = new ShorterSearch(rubik, this.line, newSolver(), onOffer, earlier);
  }

  get cube(): Cube {
    return this.line.value.cube;
  }

  replace(line: Line, text: string): void {
    this.#branch(line, { text });
  }

  reset(size: number): void {
    this.replace(lineFrom(this.rubik.solvedCube(size)), `A new ${size}×${size} cube.`);
  }

  scramble(seed: bigint, length: number): void {
    const { rubik } = this;
    const { size } = this.cube;
    const moves = rubik.scramble(size, seed, length);
    const line = turned(rubik, lineFrom(rubik.solvedCube(size)), moves);
    this.replace(line, `Scrambled with ${count(length, "move")} from seed ${seed}.`);
  }

  randomise(seed: bigint): void {
    const cube = this.rubik.randomCube(this.cube.size, seed);
    this.replace(lineFrom(cube), `A random state from seed ${seed}.`);
  }

  turn(moves: Moves): void {
    const before = this.line.value;
    const line = turned(this.rubik, before, moves);
    const lengthens = moves.length === 1 && before.at === before.moves.length && !before.script;
    if (comesNext(before, moves)) this.#change(line);
    else if (lengthens) this.#rewrite(line, { ...this.history.value, future: [] });
    else this.#branch(line);
  }

  get canUndo(): boolean {
    return this.line.value.at > 0 || this.history.value.past.length > 0;
  }

  get canRedo(): boolean {
    const { at, moves } = this.line.value;
    return at < moves.length || this.history.value.future.length > 0;
  }

  /** Takes back the last turn, or else the change that began this line. */
  undo(): void {
    const history = this.history.value;
    const { at, script } = this.line.value;
    const earlier = history.past.at(-1);
    const turnsMade = at > history.base || (at < history.base && at > (script?.from ?? at));
    if (!earlier || turnsMade) this.step(-1);
    else this.#return(earlier.text, (left, line) => undone(history, left, line.at));
  }

  redo(): void {
    const history = this.history.value;
    const { at, moves } = this.line.value;
    const later = history.future.at(-1);
    if (!later || (at !== later.from && at < moves.length)) this.step(1);
    else this.#return(later.text, (left) => redone(history, left));
  }

  seek(at: number): void {
    this.#change(seekTo(this.rubik, this.line.value, at));
  }

  step(by: number): void {
    this.seek(this.line.value.at + by);
  }

  /** Has the stages wait to be played. */
  load(stages: Stage[]): void {
    this.#branch(scripted(this.rubik, this.line.value, stages));
  }

  /** Plays the open script, or else the history. At its end, it begins again from the other. */
  play(direction: -1 | 1): void {
    const line = this.line.value;
    const [first, last] = [openScript(line)?.from ?? 0, line.moves.length];
    const [origin, goal] = direction > 0 ? [first, last] : [last, first];
    if (first === last) return;
    this.seek(line.at === goal ? origin : line.at);
    this.playing.value = direction;
    const advance = (dueMs: number) => {
      const stepMs = Math.max(SHORTEST_STEP_MS, 1000 / speed.value);
      const { at } = this.line.value;
      // Fast playback keeps its pace when frames are slow.
      const spanMs = stepMs + (stepMs === SHORTEST_STEP_MS ? performance.now() - dueMs : 0);
      const wanted = Math.max(1, Math.round((Math.min(spanMs, 250) * speed.value) / 1000));
      const to = at + direction * Math.min(wanted, Math.abs(goal - at));
      this.#show(seekTo(this.rubik, this.line.value, to));
      if (to === goal) this.pause();
      else this.#timer = setTimeout(advance, stepMs, performance.now() + stepMs);
    };
    advance(performance.now());
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.playing.value = 0;
  }

  togglePlay(): void {
    if (this.playing.value) this.pause();
    else this.play(1);
  }

  /** Solves from the stickers alone, or finishes the stages that are `done`. */
  async solve(done: Stage[] = []): Promise<void> {
    this.#change(this.line.value);
    this.solving.value = { step: "starting", done: 0 };
    try {
      const solution = await this.#solver.solve(this.cube, done, (progress) => {
        this.solving.value = progress;
      });
      if (!solution) return;
      const time = `${Math.max(1, Math.round(solution.timeMs))}\u00a0ms`;
      if (solution.stages.length === 0) {
        this.#change(this.line.value, { text: "The cube is solved already." });
        return;
      }
      const line = scripted(this.rubik, this.line.value, solution.stages);
      const resumed = allMoves(done).length;
      const text = resumed
        ? `Resumed after ${count(resumed, "move")}.`
        : `Solution found in ${time}.`;
      this.#branch(seekTo(this.rubik, line, line.at + resumed), { text });
    } catch (error) {
      this.cancelSolve();
      this.refuse("The cube was not solved", error);
    }
  }

  /** Puts the shorter solution in place of the line's, and goes back to where both start. */
  takeShorter(): void {
    const offer = this.shorter.value;
    const line = this.line.value;
    if (offer?.state !== "offered" || !line.script) return;
    const { from } = line.script;
    const text = "This is the shorter solution, from its start. Undo returns to the first.";
    this.#branch(scripted(this.rubik, seekTo(this.rubik, line, from), offer.stages), { text });
  }

  cancelSolve(): void {
    this.#solver.cancel();
    this.solving.value = undefined;
  }

  /** The way back to the start of the history, which is a solution if that was solved. */
  reverseHistory(): void {
    const line = this.line.value;
    const moves = this.rubik.wayBack(line.start, played(line));
    if (moves.length > 0) this.load([{ name: "history reversed", moves }]);
    else this.note.value = { text: "The moves cancel out, so there is nothing to reverse." };
  }

  refuse(what: string, cause: unknown): void {
    const why = cause instanceof Error ? cause.message : String(cause);
    this.note.value = { text: `${what}: ${why}`, refused: true };
  }

  dispose(): void {
    this.pause();
    this.#solver.dispose();
    this.shorter.dispose();
  }

  /** Ends the present line, so that Undo comes back to it. */
  #branch(line: Line, note?: Note): void {
    const history = this.history.value;
    const ended = keptLine(this.rubik, this.line.value);
    const same = ended === keptLine(this.rubik, line);
    this.#rewrite(line, same ? history : branched(history, ended, line.at), note);
  }

  /** Goes to a line of the undo history, which `after` brings up to date. */
  #return(text: string, after: (left: string, line: Line) => UndoHistory): void {
    try {
      const line = readLine(this.rubik, text);
      this.#rewrite(line, after(keptLine(this.rubik, this.line.value), line));
    } catch (error) {
      this.refuse("The stored cube is damaged", error);
    }
  }

  #rewrite(line: Line, history: UndoHistory, note?: Note): void {
    this.lastChosen = undefined;
    batch(() => {
      this.history.value = fitted(history, line);
      this.#change(line, note);
    });
  }

  /** Whatever the user changes stops playback, and a search for the old cube's solution. */
  #change(line: Line, note?: Note): void {
    batch(() => {
      this.pause();
      this.cancelSolve();
      this.note.value = note;
      this.#show(line);
    });
  }

  #show(line: Line): void {
    const stepMs = 1000 / speed.value;
    const sweep = stepMs > SHORTEST_STEP_MS && sweepBetween(this.rubik, this.line.value, line);
    batch(() => {
      this.arrival.value = sweep ? { sweep, lengthMs: TURNING * stepMs } : undefined;
      this.line.value = line;
    });
  }
}
