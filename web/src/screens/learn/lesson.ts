import { batch, computed, signal } from "@preact/signals";
import { cellName } from "../../boards/cell_facts.ts";
import { AXES, coordinate, LAYER_NOUNS } from "../../boards/cube/geometry.ts";
import { readLayerTurn } from "../../boards/cube/layer_turn.ts";
import { turnText } from "../../boards/cube/words.ts";
import type { ActionView, Engine } from "../../engine/engine.ts";
import { Replay } from "../../engine/replay.ts";
import { MoveEntry } from "../../table/move_entry.ts";
import { lawsOf } from "./laws.ts";
import { type Step, spell } from "./step.ts";

/** How long a wrong move stays on the boards, so that its maker sees where it went. */
export const WRONG_MOVE_MS = 1100;

/** The pause before each move of a rival. */
export const REPLY_MS = 1100;

export type Verdict = "wrong" | "right" | "solved";

/** Says how near a move came to the one wanted. */
function nearness(made: ActionView, wanted: ActionView): string {
  const [aim] = wanted.arrows;
  const arrow = made.arrows.find(({ from }) => from === aim?.from);
  if (!aim || !arrow) return `Try the piece on ${cellName(aim?.from ?? 0, "cube")}.`;
  const missed = AXES.filter((axis) => coordinate(arrow.to, axis) !== coordinate(aim.to, axis));
  const nouns = new Intl.ListFormat("en-GB").format(missed.map((axis) => LAYER_NOUNS[axis]));
  const [reached, star] = [arrow.to, aim.to].map((cell) => cellName(cell, "cube"));
  return `That was ${reached}, and the star is on ${star}. Check the ${nouns.toLowerCase()}.`;
}

/** Someone's way through one step at a time. The rules judge what is legal, and the step the rest. */
export class Lesson {
  readonly entry: MoveEntry;
  /** What the last try lacked, if it was wrong. */
  readonly nudge = signal<string>();
  /** Whether the answer has been asked for. */
  readonly answered = signal(false);
  /** How many of the step's tasks are done. */
  readonly done = signal(0);
  /** Whether the task's move is made, and the rivals have yet to finish their replies. */
  readonly waiting = signal(false);

  readonly #engine: Engine;
  readonly #judged: (verdict: Verdict) => void;
  readonly #opened;
  /** The right moves so far, and the rivals' replies. */
  readonly #played = signal<string[]>([]);
  readonly #wrong = signal<string>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  readonly step = computed((): Step => this.#opened.value.step);
  readonly #laws = computed(() => lawsOf(this.#engine, { rules: this.step.value.setup.rules }));
  readonly text = computed(() => spell(this.step.value.text, this.#laws.value));
  readonly praise = computed(() => spell(this.step.value.praise, this.#laws.value));
  /** Undefined once the step is solved. */
  readonly task = computed(() => this.step.value.tasks[this.done.value]);

  readonly #reached = computed(() => this.#opened.value.replay.after(this.#played.value));
  readonly #solution = computed(() =>
    this.#reached.value.legal.find(({ action }) => action === this.task.value?.solution),
  );

  readonly shown = computed(() => {
    const passing = this.#wrong.value ?? this.entry.preview.value?.action;
    if (!passing) return this.#reached.value;
    return this.#opened.value.replay.after([...this.#played.value, passing]);
  });

  /** The cell of the piece that the task is about. */
  readonly mover = computed(() => this.#solution.value?.arrows[0]?.from);

  readonly stars = computed(() => {
    const hidden = this.task.value?.unaided && !this.nudge.value && !this.answered.value;
    const cell = this.#solution.value?.arrows[0]?.to;
    return new Set(hidden || cell === undefined ? [] : [cell]);
  });

  /** Why the rules refused the last try, if they did. */
  readonly refusal = computed(() => {
    const tried = this.entry.refused.value;
    return tried && this.#reached.value.diagram.refusal(tried.source.from, tried.to)?.message;
  });

  /** The answer in words if it has been asked for, and else the nudge. */
  readonly help = computed(() => {
    const solution = this.#solution.value;
    if (!solution || !this.answered.value) return this.nudge.value;
    const [arrow] = solution.arrows;
    const turn = readLayerTurn(solution);
    if (!arrow) return turn ? `Turn ${turnText(turn)}.` : "Pass.";
    return `Move from ${cellName(arrow.from, "cube")} to ${cellName(arrow.to, "cube")}.`;
  });

  constructor(engine: Engine, step: Step, judged: (verdict: Verdict) => void) {
    this.#engine = engine;
    this.#judged = judged;
    this.#opened = signal({ step, replay: new Replay(engine, step.setup) });
    const legal = computed(() =>
      this.task.value && !this.#wrong.value && !this.waiting.value ? this.#reached.value.legal : [],
    );
    const suggested = computed(() => (this.answered.value ? this.#solution.value : undefined));
    this.entry = new MoveEntry(legal, (action) => this.#judge(action), suggested);
  }

  /** Begins a step afresh. */
  open(step: Step): void {
    const old = this.#opened.peek().replay;
    clearTimeout(this.#timer);
    batch(() => {
      this.#opened.value = { step, replay: new Replay(this.#engine, step.setup) };
      this.#advance([]);
      this.done.value = 0;
      this.waiting.value = false;
      this.#wrong.value = undefined;
      this.entry.cancel();
      this.entry.hovered.value = undefined;
    });
    old.dispose();
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#opened.peek().replay.dispose();
  }

  #advance(played: string[]): void {
    this.#played.value = played;
    this.nudge.value = undefined;
    this.answered.value = false;
  }

  /** Plays an action, and then each of the replies after a pause. The last completes the task. */
  #play(action: string, [reply, ...later]: string[]): void {
    batch(() => {
      this.#advance([...this.#played.peek(), action]);
      this.waiting.value = reply !== undefined;
      if (reply === undefined) this.done.value++;
    });
    if (reply === undefined) this.#judged(this.task.peek() ? "right" : "solved");
    else this.#timer = setTimeout(() => this.#play(reply, later), REPLY_MS);
  }

  #judge(action: string): void {
    const task = this.task.peek();
    const wanted = this.#solution.peek();
    const made = this.#reached.peek().legal.find((legal) => legal.action === action);
    if (!task || !wanted || !made) return;
    const actions = [...this.#played.peek(), action];
    if (task.met?.(this.#opened.peek().replay.after(actions)) ?? made === wanted) {
      this.#play(action, task.replies ?? []);
      return;
    }
    this.nudge.value = task.nudge ?? nearness(made, wanted);
    this.#wrong.value = action;
    this.#timer = setTimeout(() => {
      this.#wrong.value = undefined;
    }, WRONG_MOVE_MS);
    this.#judged("wrong");
  }
}
