import { batch, computed, signal } from "@preact/signals";
import { borrow, type Engine } from "../../engine/engine.ts";
import { Replay } from "../../engine/replay.ts";
import type { Puzzle, PuzzleTry, PuzzleVerdict } from "../../net/api.gen.ts";
import { causeOf } from "../../net/api.ts";
import { MoveEntry } from "../../table/move_entry.ts";

/** How long a move stands alone before the rival's reply, or before a wrong one is taken back. */
export const PAUSE_MS = 600;

type Judge = (tried: PuzzleTry) => Promise<PuzzleVerdict>;

/** Someone's way through one puzzle. The server has the solution, and judges each move. */
export class Solving {
  readonly puzzle: Puzzle;
  readonly entry: MoveEntry;
  readonly side: number;
  /** What the server made of the last move. */
  readonly verdict = signal<PuzzleVerdict>();
  /** Why the last move could not be judged. It has been taken back, and counts for nothing. */
  readonly failure = signal<string>();
  /** Whether a move is out for judgement, or the board is about to change by itself. */
  readonly busy = signal(false);
  readonly over = computed(() => !!this.verdict.value?.solution);

  readonly #engine: Engine;
  readonly #replay: Replay;
  readonly #judge: Judge;
  /** From the rival's first move on. */
  readonly #played = signal<string[]>([]);
  /** How many of those are shown, when looking back over a solution. */
  readonly #sought = signal<number>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #disposed = false;

  readonly at = computed(() => this.#sought.value ?? this.#played.value.length);
  readonly record = computed(() => this.#replay.record(this.#played.value));
  readonly shown = computed(() => {
    const preview = this.entry.preview.value?.action ?? [];
    return this.#replay.after(this.#played.value.slice(0, this.at.value).concat(preview));
  });
  /** The cell to keep in sight: where the rival's last move ended, or the solution's shown one. */
  readonly focus = computed(() => {
    const at = this.at.value;
    const steps = this.over.value || at % 2 === 1 ? at : at - 1;
    return this.#replay.after(this.#played.value.slice(0, steps)).traces[0]?.action.arrows[0]?.to;
  });

  /** Throws if the rules refuse the puzzle. */
  constructor(engine: Engine, puzzle: Puzzle, judge: Judge) {
    const { rules, position, sides, first_move } = puzzle;
    this.puzzle = puzzle;
    this.#engine = engine;
    this.#judge = judge;
    this.#replay = new Replay(engine, { rules, position, sides });
    this.#played.value = [first_move];
    this.side = this.#replay.after([first_move]).turn;
    const legal = computed(() =>
      this.busy.value || this.over.value ? [] : this.#replay.after(this.#played.value).legal,
    );
    this.entry = new MoveEntry(legal, (action) => void this.#ask(action), signal(undefined));
  }

  /** Plays a typed move, or says why not. */
  readonly type = (text: string): string | undefined => {
    if (this.busy.peek() || this.over.peek()) return "it is not your move";
    const { rules, sides } = this.puzzle;
    const game = this.#engine.start({ rules, sides, position: this.shown.peek().position });
    const step = borrow(game, (present) => present.check(text));
    if (step instanceof Error) return step.message;
    if (step.ruling) return "that is not a move";
    void this.#ask(step.action);
    return undefined;
  };

  giveUp(): void {
    if (!this.busy.peek() && !this.over.peek()) void this.#ask(undefined);
  }

  seek(steps: number): void {
    this.#sought.value = Math.max(0, Math.min(steps, this.#played.peek().length));
  }

  dispose(): void {
    this.#disposed = true;
    clearTimeout(this.#timer);
    this.#replay.dispose();
  }

  async #ask(action: string | undefined): Promise<void> {
    const before = this.#played.peek();
    const played = before.concat(action ?? []);
    batch(() => {
      this.entry.cancel();
      this.#played.value = played;
      this.busy.value = true;
      this.failure.value = undefined;
    });
    const moves = played.filter((_, index) => index % 2 === 1);
    const verdict = await this.#judge({ moves, give_up: action === undefined }).catch(causeOf);
    if (this.#disposed) return;
    if (typeof verdict === "string") {
      this.failure.value = verdict;
      return this.#settle(before);
    }
    const { status, reply, solution } = verdict;
    batch(() => {
      this.verdict.value = verdict;
      if (!solution) return;
      this.#settle(status === "solved" ? played : [this.puzzle.first_move, ...solution]);
      // Whoever gave up sees first the move that they did not find.
      if (status !== "solved") this.seek(before.length + 1);
    });
    const next = reply ? [...played, reply] : before;
    if (!solution) this.#timer = setTimeout(() => this.#settle(next), PAUSE_MS);
  }

  #settle(played: string[]): void {
    batch(() => {
      this.#played.value = played;
      this.busy.value = false;
    });
  }
}
