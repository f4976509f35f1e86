import { batch, effect, signal } from "@preact/signals";
import type { Rubik } from "../../../engine/rubik.ts";
import { randomId } from "../../../random_id.ts";
import { type Line, lineFrom, played } from "../line.ts";
import { inspection } from "../preferences.ts";
import { type NewSolver, Studio } from "../studio.ts";
import { type Attempt, keepAttempt, keepPuzzle, keptAttempt, keptPuzzle } from "./kept_attempt.ts";
import { freshScramble, scrambledCube } from "./scramble.ts";
import type { Puzzle } from "./solve.ts";
import { SolveLog } from "./solve_log.ts";
import {
  IDLE,
  interrupted,
  pressed,
  released,
  type Stopwatch,
  stopped,
  ticked,
} from "./stopwatch.ts";

const NO_SOLVER: NewSolver = () => ({
  solve: async () => undefined,
  shorten: async () => undefined,
  cancel() {},
  dispose() {},
});

/** One attempt after another, with no DOM. Moments are on the clock of `performance.now`. */
export class Timer {
  readonly rubik: Rubik;
  readonly log = new SolveLog();
  readonly task;
  readonly watch;
  /** The cube on the screen. It is not the user's own studio, and it has no solver. */
  readonly studio;
  readonly #effects: (() => void)[];

  /** `size` is for someone who has never chosen one. */
  constructor(rubik: Rubik, size: number) {
    this.rubik = rubik;
    const kept = keptAttempt(rubik);
    this.task = signal(kept?.task ?? this.#taskFor(keptPuzzle(rubik) ?? { size, onScreen: false }));
    this.watch = signal(kept?.watch ?? IDLE);
    this.studio = signal(this.#studioAt(kept?.line));
    this.#effects = [
      effect(() => this.#followTurns(this.studio.value.line.value)),
      effect(() => {
        const [task, watch] = [this.task.value, this.watch.value];
        const turning = task.onScreen && watch.phase === "running";
        keepAttempt(rubik, {
          task,
          watch,
          line: turning ? this.studio.value.line.value : undefined,
        });
      }),
    ];
  }

  /** Whether there is an attempt to abandon. */
  get underWay(): boolean {
    return !["idle", "stopped"].includes(this.watch.value.phase);
  }

  choose(change: Partial<Puzzle>): void {
    const puzzle = { ...this.task.peek(), ...change };
    keepPuzzle(puzzle);
    this.nextScramble(puzzle);
  }

  nextScramble(puzzle: Puzzle = this.task.peek()): void {
    batch(() => {
      this.watch.value = IDLE;
      this.task.value = this.#taskFor(puzzle);
      this.#showScramble();
    });
  }

  press(now: number): void {
    this.#become(pressed(this.watch.peek(), now, inspection.peek()));
  }

  release(now: number): void {
    this.#become(released(this.watch.peek(), now));
  }

  interrupt(): void {
    this.#become(interrupted(this.watch.peek()));
  }

  tick(now: number): void {
    this.#become(ticked(this.watch.peek(), now));
  }

  /** Records nothing. A cube that has been turned needs a new scramble. */
  abandon(): void {
    if (this.watch.peek().phase === "running") this.nextScramble();
    else if (this.underWay) this.watch.value = IDLE;
  }

  dispose(): void {
    for (const stop of this.#effects) stop();
    this.studio.peek().dispose();
    this.log.dispose();
  }

  #taskFor({ size, onScreen }: Puzzle): Attempt["task"] {
    return { size, onScreen, ...freshScramble(this.rubik, size) };
  }

  #studioAt(line = lineFrom(scrambledCube(this.rubik, this.task.peek()))): Studio {
    return new Studio(this.rubik, line, NO_SOLVER);
  }

  #showScramble(): void {
    this.studio.peek().dispose();
    this.studio.value = this.#studioAt();
  }

  #become(watch: Stopwatch): void {
    const before = this.watch.peek();
    if (watch === before) return;
    const task = this.task.peek();
    batch(() => {
      this.watch.value = watch;
      if (watch.phase === "stopped") {
        const { timeMs, penalty } = watch;
        this.log.put({ ...task, id: randomId(), at: Date.now(), timeMs, penalty });
        this.task.value = this.#taskFor(task);
      }
      // The solved cube stays on the screen through the rest, to take any turn too many.
      if ((task.onScreen ? before : watch).phase === "stopped") this.#showScramble();
    });
  }

  #followTurns(line: Line): void {
    const { rubik } = this;
    const watch = this.watch.peek();
    const now = performance.now();
    if (watch.phase === "idle") {
      // Turning the whole cube is inspection, and leaves a solved one solved.
      const turned = !rubik.isSolved(rubik.applied(rubik.solvedCube(line.cube.size), played(line)));
      if (turned) this.#become({ phase: "running", since: now, penalty: "none" });
    } else if (rubik.isSolved(line.cube)) this.#become(stopped(watch, now));
  }
}
