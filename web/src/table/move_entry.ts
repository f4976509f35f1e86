import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { ActionView, Arrow } from "../engine/engine.ts";

/** The `from` of an arrow whose piece comes out of the reserve. */
export const RESERVE = -1;

/** A piece in hand: the top of a cell, or one of a type from the reserve. */
export interface Source {
  from: number;
  type?: string;
}

/** An action half entered. It holds only among the legal actions that it was begun with. */
interface Draft {
  legal: readonly ActionView[];
  source?: Source;
  choices?: ActionView[];
  preview?: ActionView;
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
  /** What may be entered now: nothing, off our turn. */
  readonly legal: ReadonlySignal<readonly ActionView[]>;
  /** The action that an engine would play in the position shown. */
  readonly suggested: ReadonlySignal<ActionView | undefined>;
  /** The cell under the pointer or the keyboard's focus, in any view. */
  readonly hovered = signal<number>();

  readonly #submit: (action: string) => void;
  readonly #stored = signal<Draft>();
  readonly #draft = computed(() => {
    const draft = this.#stored.value;
    return draft?.legal === this.legal.value ? draft : undefined;
  });

  readonly source = computed(() => this.#draft.value?.source);
  /** The actions that share the arrow just entered, of which the player must choose one. */
  readonly choices = computed(() => this.#draft.value?.choices);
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

  constructor(
    legal: MoveEntry["legal"],
    submit: (action: string) => void,
    suggested: MoveEntry["suggested"],
  ) {
    this.suggested = suggested;
    this.legal = legal;
    this.#submit = submit;
  }

  /** Moves the piece in hand to the cell; or else picks up, or puts down, the piece there. */
  press(cell: number): void {
    const actions = this.targets.peek().get(cell) ?? [];
    const [only, another] = actions;
    if (another) this.#begin({ source: this.source.peek(), choices: actions });
    else if (only) this.confirm(only);
    else this.toggle({ from: cell });
  }

  toggle(source: Source): void {
    const held = this.source.peek();
    const same = held?.from === source.from && held.type === source.type;
    if (same || targetsOf(this.legal.peek(), source).size === 0) this.cancel();
    else this.#begin({ source });
  }

  propose(preview: ActionView): void {
    this.#begin({ preview });
  }

  confirm(action: ActionView): void {
    this.#submit(action.action);
    this.cancel();
  }

  cancel(): void {
    this.#stored.value = undefined;
  }

  #begin(draft: Omit<Draft, "legal">): void {
    this.#stored.value = { ...draft, legal: this.legal.peek() };
  }
}
