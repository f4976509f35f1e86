import { batch, computed, effect, signal } from "@preact/signals";
import { cellName } from "../boards/cell_facts.ts";
import { allowQueue } from "../boards/cube/cube_settings.tsx";
import type { ActionView, PieceView } from "../engine/engine.ts";
import type { Snapshot } from "../engine/replay.ts";
import { pieceName } from "../ui/piece.tsx";
import { armyName } from "../ui/sides.tsx";
import { KeptMove } from "./kept_move.ts";
import { RESERVE } from "./move_entry.ts";
import type { Play } from "./play.ts";

/** Whoever comes back later than this no longer expects their move to be played. */
const KEPT_MS = 30 * 60_000;

/** What a move means in a position: what the player saw when they chose it. */
interface Meaning {
  /** The type of the piece that moves, if ours is there. */
  mover: string | undefined;
  /** The top piece of the cell that it goes to. */
  met: PieceView | undefined;
  safe: boolean;
}

export interface QueuedMove extends Meaning {
  action: ActionView;
  seat: number;
  /** The game as last seen, and the count of its take-backs, by which a later one shows. */
  played: readonly string[];
  takeBacks: number;
}

function meaningOf({ view, diagram }: Snapshot, seat: number, action: ActionView): Meaning {
  const { from = RESERVE, to = 0 } = action.arrows[0] ?? {};
  const top = (cell: number) => view.pieces.findLast((piece) => piece.cell === cell);
  const armies = view.sides.find(({ side }) => side === seat)?.armies ?? [];
  const standing = top(from);
  const own = standing && armies.includes(standing.side) ? standing.type : undefined;
  return {
    mover: from === RESERVE ? action.piece : own,
    met: top(to),
    safe: !diagram.dangerAfter(seat, from === RESERVE ? action.piece : from, to)?.hanging,
  };
}

function title({ side, type }: PieceView): string {
  return `${armyName(side)}’s ${pieceName(type)}`;
}

/** One move of cube chess, chosen while the others play and made as the turn comes. */
export class MoveQueue {
  readonly #stopFollowing: () => void;
  #kept: KeptMove | undefined;
  readonly #play: Play;
  readonly #move = signal<QueuedMove>();
  readonly #dropped = signal<{ reason: string; steps: number }>();

  readonly move = computed(() => this.#move.value);

  /** Why the last queued move was not played, until the game moves on. */
  readonly dropped = computed(() => {
    const dropped = this.#dropped.value;
    return dropped?.steps === this.#play.live.value.steps ? dropped.reason : undefined;
  });

  /** Whether a move that is entered now is queued. At a shared screen none is. */
  readonly open = computed(() => {
    const { hotSeat, playing, live, seat } = this.#play;
    const waiting = !live.value.outcome && live.value.turn !== seat.value?.side;
    return allowQueue.value && !hotSeat && playing.value && waiting;
  });

  /** The moves and restorations that we would have, if it were our turn. */
  readonly legal = computed((): ActionView[] => {
    const { replay, liveActions } = this.#play;
    if (!this.open.value) return [];
    return replay.legalFor(liveActions.value, this.#seat).filter(({ arrows }) => arrows.length > 0);
  });

  /** Why the queued move would not be played, as things stand. */
  readonly objection = computed((): string | undefined => {
    const queued = this.#move.value;
    if (!queued) return undefined;
    const live = this.#play.live.value;
    const { from = RESERVE, to = 0 } = queued.action.arrows[0] ?? {};
    const { mover, met, safe } = meaningOf(live, this.#seat, queued.action);
    const [piece, there] = [pieceName(queued.mover ?? ""), cellName(to, "cube")];
    if (mover !== queued.mover) {
      return `Your ${piece} on ${cellName(from, "cube")} has been taken, covered or moved.`;
    }
    if (met?.side !== queued.met?.side || met?.type !== queued.met?.type) {
      if (met) return `${title(met)} now stands on ${there}.`;
      if (queued.met) return `${title(queued.met)} has left ${there}.`;
    }
    const legal = this.open.value ? this.legal.value : live.legal;
    if (!legal.some(({ action }) => action === queued.action.action)) {
      const refusal = live.diagram.withTurn(this.#seat).refusal(from, to);
      return (from !== RESERVE && refusal?.message) || "It is no longer legal.";
    }
    return queued.safe && !safe ? `Your ${piece} would now be in danger on ${there}.` : undefined;
  });

  constructor(play: Play) {
    this.#play = play;
    this.#stopFollowing = effect(() => this.#follow());
  }

  /** From now on the move outlasts a reload. Takes up one that an earlier page or another tab kept. */
  keep(): void {
    if (this.#kept) return;
    this.#kept = new KeptMove(this.#play.id, () => this.#giveUp());
    const stored = this.#kept.read();
    if (stored?.move.seat !== this.#seat) return;
    if (Date.now() - stored.at > KEPT_MS) this.#drop("You were away for too long.");
    else this.#set(stored.move);
  }

  dispose(): void {
    this.#stopFollowing();
    this.#kept?.dispose();
  }

  /** Takes the place of any move that was queued before. */
  put(text: string): void {
    const action = this.legal.peek().find((legal) => legal.action === text);
    const live = this.#play.live.peek();
    if (!action) return;
    const seat = this.#seat;
    const played = this.#play.liveActions.peek();
    const { takeBacks } = this.#play.table.peek();
    this.#set({ action, seat, played, takeBacks, ...meaningOf(live, seat, action) });
  }

  clear(): void {
    if (this.#move.peek()) this.#set(undefined);
  }

  #set(move: QueuedMove | undefined): void {
    batch(() => {
      this.#move.value = move;
      this.#kept?.write(move);
    });
  }

  get #seat(): number {
    return this.#play.seat.value?.side ?? 0;
  }

  #follow(): void {
    const play = this.#play;
    const queued = this.#move.value;
    if (!queued) return;
    const played = play.liveActions.value;
    const { steps, takeBacks } = play.table.value;
    const undone =
      takeBacks > queued.takeBacks || queued.played.some((action, at) => action !== played[at]);
    const missed = steps.slice(queued.played.length).some(({ side }) => side === queued.seat);
    if (!play.playing.value || !allowQueue.value) this.clear();
    else if (undone) this.#drop("A move was taken back.");
    else if (missed) this.#drop("Your turn has been played since.");
    else if (play.myTurn.value) {
      // A move would turn the offer down, or end our own request.
      const asked = play.table.value.offers.some(
        ({ offer, sides }) => offer === "take-back" || !sides.includes(this.#seat),
      );
      const objection = asked ? "An offer is waiting for an answer." : this.objection.value;
      if (objection) this.#drop(objection);
      else {
        this.clear();
        void play.act(queued.action.action);
      }
    } else if (played.length > queued.played.length) this.#set({ ...queued, played });
  }

  #drop(reason: string): void {
    batch(() => {
      this.#set(undefined);
      this.#tell(reason);
    });
  }

  /** Leaves the storage alone, since it is now the other tab's. */
  #giveUp(): void {
    if (!this.#move.peek()) return;
    this.#move.value = undefined;
    this.#tell("Another tab has taken over the queue.");
  }

  #tell(reason: string): void {
    this.#dropped.value = { reason, steps: this.#play.live.peek().steps };
  }
}
