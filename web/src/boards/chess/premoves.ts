import { batch, computed, effect, signal } from "@preact/signals";
import type { Diagram } from "../../engine/diagram.ts";
import type { ActionView, Arrow } from "../../engine/engine.ts";
import type { Snapshot } from "../../engine/replay.ts";
import { MoveEntry } from "../../table/move_entry.ts";
import type { Play } from "../../table/play.ts";
import { cellName } from "../cell_facts.ts";
import { allowPremoves } from "./chess_settings.tsx";

export interface Premove extends Arrow {
  /** What a pawn becomes, or empty. */
  piece: string;
}

interface Queue {
  moves: readonly Premove[];
  /** How many steps the game will have when the first is played. */
  dueAt: number;
}

const EMPTY: Queue = { moves: [], dueAt: 0 };
const PROMOTIONS = ["Q", "R", "B", "N"];

/** What a side might play after any reply, in the shape of legal actions. */
function candidates(diagram: Diagram, side: number): ActionView[] {
  const own = diagram.view.pieces.filter((piece) => piece.side === side);
  return own.flatMap(({ cell: from, type }) =>
    diagram.premoveTargets(from).flatMap((to) => {
      const arrived = () => diagram.premoved(from, to).view.pieces.find(({ cell }) => cell === to);
      const promotes = type === "P" && arrived()?.type !== type;
      return (promotes ? PROMOTIONS : [""]).map((piece) => ({
        action: cellName(from, "chess") + cellName(to, "chess") + piece.toLowerCase(),
        kind: "move" as const,
        arrows: [{ from, to }],
        piece,
        capture: false,
      }));
    }),
  );
}

/**
 * A player's moves at a chess table. Off their turn the moves are queued, and one is played as each
 * turn comes. The first that is not legal by then drops the whole queue.
 */
export class Premoves {
  /** Takes the place of the play's own entry. */
  readonly entry: MoveEntry;
  readonly dispose: () => void;

  readonly #play: Play;
  readonly #onDropped: (cause: string) => void;
  readonly #queue = signal(EMPTY);

  readonly queued = computed(() => this.#queue.value.moves);

  /** Whether a move that is entered now is queued. */
  readonly open = computed(() => {
    const { hotSeat, playing, myTurn, reviewing } = this.#play;
    return allowPremoves.value && !hotSeat && playing.value && !myTurn.value && !reviewing.value;
  });

  /** What the board shows: the game, as if the queued moves were played. */
  readonly shown = computed((): Snapshot => {
    const shown = this.#play.shown.value;
    if (!this.open.value || this.queued.value.length === 0) return shown;
    const diagram = this.queued.value.reduce(
      (before, { from, to, piece }) => before.premoved(from, to, piece || undefined),
      shown.diagram,
    );
    return { ...shown, diagram, view: diagram.view };
  });

  constructor(play: Play, onDropped: (cause: string) => void) {
    this.#play = play;
    this.#onDropped = onDropped;
    const legal = computed(() =>
      this.open.value
        ? candidates(this.shown.value.diagram, play.seat.value?.side ?? 0)
        : play.entry.legal.value,
    );
    const submit = (action: string) => (this.open.peek() ? this.#add(action) : play.act(action));
    this.entry = new MoveEntry(legal, submit, play.entry.suggested, (cell) => {
      const idle = !this.entry.source.peek() && !this.entry.movable.peek().has(cell);
      if (idle) this.clear();
      return false;
    });
    this.dispose = effect(() => this.#follow());
  }

  readonly clear = (): void => {
    this.#queue.value = EMPTY;
  };

  /** Plays or queues a move that was typed, or returns the cause why not. */
  readonly type = (text: string): string | undefined => {
    const play = this.#play;
    if (play.myTurn.peek()) {
      const step = play.live.peek().diagram.read(text);
      if (step instanceof Error) return step.message;
      if (step.ruling) return "that is not a move";
      batch(() => {
        this.entry.cancel();
        play.review(Infinity);
        void play.act(step.action);
      });
      return undefined;
    }
    if (!this.open.peek()) return "it is not your turn";
    const squares = text.toLowerCase().replace(/[^a-z1-8]/g, "");
    const step = this.shown
      .peek()
      .diagram.withTurn(play.seat.peek()?.side ?? 0)
      .read(text);
    const written = step instanceof Error ? squares : step.action;
    const wanted = this.entry.legal.peek().find(({ action }) => action.startsWith(written));
    if (written.length < 4 || !wanted) {
      return "that cannot be played as the board stands; type a premove’s two squares, such as e2e4";
    }
    this.entry.confirm(wanted);
    return undefined;
  };

  #add(action: string): void {
    const chosen = this.entry.legal.peek().find((candidate) => candidate.action === action);
    const arrow = chosen?.arrows[0];
    if (!arrow) return;
    const moves = [...this.queued.peek(), { ...arrow, piece: chosen.piece }];
    this.#queue.value = { moves, dueAt: this.#play.live.peek().steps + 1 };
  }

  #follow(): void {
    const play = this.#play;
    const { moves, dueAt } = this.#queue.value;
    const [next, ...rest] = moves;
    if (!next) return;
    const { steps, legal, diagram } = play.live.value;
    // A take-back or a refusal leaves a position that the queue was not made for.
    const onCourse = steps === dueAt || steps === dueAt - 1;
    if (!onCourse || !play.playing.value || !allowPremoves.value) {
      this.clear();
      return;
    }
    if (steps < dueAt || !play.myTurn.value) return;

    const action = legal.find(
      ({ arrows, piece }) =>
        piece === next.piece && arrows.some(({ from, to }) => from === next.from && to === next.to),
    );
    this.#queue.value = action ? { moves: rest, dueAt: dueAt + 2 } : EMPTY;
    if (action) void play.act(action.action);
    else this.#onDropped(diagram.refusal(next.from, next.to)?.message ?? "It is not legal now.");
  }
}
