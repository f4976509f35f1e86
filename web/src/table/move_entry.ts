import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { ActionView, Arrow } from "../engine/engine.ts";

/** The `from` of an arrow whose piece comes out of the reserve. */
export const RESERVE = -1;

/** A piece in hand: the top of a cell, or one of a type from the reserve. */
export interface Source {
  from: number;
  type?: string;
}

/** An attempt to put a piece where no legal action takes it. */
export interface Refused {
  source: Source;
  to: number;
}

/** An action half entered. All but its source and choices holds only among the actions it was begun with. */
interface Draft {
  legal: readonly ActionView[];
  source?: Source;
  /** The cell that the source was put on, and the actions that take it there. */
  choices?: { to: number; actions: ActionView[] };
  preview?: ActionView;
  refused?: Refused;
}

function startsAt(source: Source, action: ActionView, arrow: Arrow): boolean {
  return arrow.from === source.from && (source.from !== RESERVE || action.piece === source.type);
}

/** Where a piece may go, with the actions that take it there: several where it promotes. */
export function targetsOf(legal: readonly ActionView[], source: Source): Map<number, ActionView[]> {
  const targets = new Map<number, ActionView[]>();
  for (const action of legal) {
    for (const arrow of action.arrows) {
      if (!startsAt(source, action, arrow)) continue;
      const actions = targets.get(arrow.to) ?? [];
      if (!actions.includes(action)) targets.set(arrow.to, [...actions, action]);
    }
  }
  return targets;
}

/**
 * Turns presses on cells into an action. Every board of a table shares one, so a move begun in
 * one view can be finished in another. It knows no laws, only the arrows of the legal actions.
 */
export class MoveEntry {
  /** What may be entered now, to be played or queued. */
  readonly legal: ReadonlySignal<readonly ActionView[]>;
  /** The action that an engine would play in the position shown. */
  readonly suggested: ReadonlySignal<ActionView | undefined>;
  /** The cell under the pointer or the keyboard's focus, in any view. */
  readonly hovered = signal<number>();
  /** The cell that is being looked at, whoever's piece is there. */
  readonly picked = signal<number>();

  readonly #submit: (action: string) => void;
  readonly #intercept: (cell: number) => boolean;
  readonly #stored = signal<Draft>();
  readonly #draft = computed(() => {
    const draft = this.#stored.value;
    return draft?.legal === this.legal.value ? draft : undefined;
  });

  /** The piece in hand. It stays there through a change of position, while it can still move. */
  readonly source = computed(() => {
    const source = this.#stored.value?.source;
    return source && this.#canMove(source) && !this.#lapsed.value ? source : undefined;
  });
  /** A move that stopped being legal while its promotion was being chosen. */
  readonly #lapsed = computed((): Refused | undefined => {
    const { source, choices } = this.#stored.value ?? {};
    return source && choices && !this.choices.value ? { source, to: choices.to } : undefined;
  });
  /** The last attempt, if it failed and nothing has been pressed since. */
  readonly refused = computed(() => {
    const lapsed = this.legal.value.length > 0 ? this.#lapsed.value : undefined;
    return lapsed ?? this.#draft.value?.refused;
  });
  /** The actions that share the arrow just entered, of which the player must choose one. */
  readonly choices = computed(() => {
    const chosen = new Set(this.#stored.value?.choices?.actions.map(({ action }) => action));
    const open = this.legal.value.filter(({ action }) => chosen.has(action));
    return open.length > 0 ? open : undefined;
  });
  /** An action to show on the boards before it is confirmed. */
  readonly preview = computed(() => this.#draft.value?.preview);

  readonly movable = computed(
    () => new Set(this.legal.value.flatMap(({ arrows }) => arrows.map(({ from }) => from))),
  );

  readonly targets = computed(() => {
    const source = this.source.value;
    return source ? targetsOf(this.legal.value, source) : new Map<number, ActionView[]>();
  });

  /** The cell of the piece in hand, and of those that would move with it. */
  readonly held = computed(() => {
    const arrows = [...this.targets.value.values()].flat().flatMap((action) => action.arrows);
    return new Set(arrows.map(({ from }) => from));
  });

  /** The action that a press on the hovered cell would make. */
  readonly aimed = computed(() => {
    const cell = this.hovered.value;
    return cell === undefined ? undefined : this.targets.value.get(cell)?.[0];
  });

  /** `intercept` sees every press first, and returns true for those that it takes. */
  constructor(
    legal: MoveEntry["legal"],
    submit: (action: string) => void,
    suggested: MoveEntry["suggested"],
    intercept: (cell: number) => boolean = () => false,
  ) {
    this.suggested = suggested;
    this.legal = legal;
    this.#submit = submit;
    this.#intercept = intercept;
  }

  /** Moves the piece in hand to the cell; or else picks up, or puts down, the piece there. */
  press(cell: number): void {
    if (this.#intercept(cell)) return;
    const sent = this.targets.peek().has(cell) || !this.movable.peek().has(cell);
    if (this.source.peek() && sent) this.drop(cell);
    else if (this.picked.peek() === cell) this.cancel();
    else this.pick(cell);
  }

  /** Picks a cell. Its piece is in hand as soon as it can move, which may be a turn later. */
  pick(cell: number): void {
    this.#begin({ source: { from: cell } }, cell);
  }

  /** Ends a drag: unlike a press, it never takes up another piece. */
  drop(cell: number): void {
    const source = this.source.peek();
    if (!source) return;
    const actions = this.targets.peek().get(cell) ?? [];
    const [only, another] = actions;
    if (another) this.#begin({ source, choices: { to: cell, actions } }, this.picked.peek());
    else if (only) this.confirm(only);
    else if (cell !== source.from) this.#begin({ refused: { source, to: cell } });
  }

  toggle(source: Source): void {
    const held = this.source.peek();
    const same = held?.from === source.from && held.type === source.type;
    if (same || !this.#canMove(source)) this.cancel();
    else this.#begin({ source }, source.from === RESERVE ? undefined : source.from);
  }

  propose(preview: ActionView): void {
    this.#begin({ preview });
  }

  confirm(action: ActionView): void {
    batch(() => {
      this.cancel();
      this.#submit(action.action);
    });
  }

  cancel(): void {
    this.#begin({});
  }

  #canMove(source: Source): boolean {
    return targetsOf(this.legal.value, source).size > 0;
  }

  #begin(draft: Omit<Draft, "legal">, picked?: number): void {
    batch(() => {
      this.#stored.value = { ...draft, legal: this.legal.peek() };
      this.picked.value = picked;
    });
  }
}
