import { FastForward, Play } from "lucide-preact";
import { useId, useMemo, useRef, useState } from "preact/hooks";
import { singlePress } from "../../boards/single_press.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { count } from "../../ui/words.ts";
import { keep, kept } from "./kept_text.ts";
import { readFormula } from "./limit.ts";
import { reading } from "./preferences.ts";
import type { Studio } from "./studio.ts";

/** How much of the text is quoted on each side of a fault. */
const CONTEXT = 12;

const READINGS = [
  ["slice", "2R, a slice"],
  ["wide", "Rw, wide"],
] as const;

interface Props {
  studio: Studio;
  size: number;
}

export function FormulaCard({ studio, size }: Props) {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState(() => kept("formula", String) ?? "");
  /** A formula is often broken while it is typed, so its fault is shown only when it is used. */
  const [tried, setTried] = useState(false);
  const formula = useMemo(
    () => readFormula(studio.rubik, size, text, reading.value),
    [size, text, reading.value],
  );
  const [fault, read] = formula instanceof Error ? [tried && formula] : [undefined, formula];
  const use = (play: boolean) => {
    if (formula instanceof Error || formula.moves.length === 0) {
      setTried(true);
      field.current?.focus({ preventScroll: true });
      if (formula instanceof Error) field.current?.setSelectionRange(formula.start, formula.end);
    } else if (play) {
      studio.load([{ name: "formula", moves: formula.moves }]);
      studio.play(1);
    } else studio.turn(formula.moves);
  };
  return (
    <section class="card studio-card formula-card" aria-labelledby={id}>
      <header>
        <h2 id={id}>Formula</h2>
        {!!read?.moves.length && <span class="pill">{count(read.moves.length, "move")}</span>}
      </header>
      <textarea
        ref={field}
        class="notation"
        rows={2}
        aria-label="Type a formula"
        aria-invalid={!!fault}
        placeholder="R U R' U'  or  [F: (R U)3]"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => {
          setText(event.currentTarget.value);
          keep("formula", event.currentTarget.value);
          setTried(false);
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey) return;
          event.preventDefault();
          if (!event.repeat) use(true);
        }}
      />
      <div class="halves">
        <button
          type="button"
          class="button"
          title="Move by move (Enter)"
          onClick={singlePress(() => use(true))}
        >
          <Play /> Play
        </button>
        <button type="button" class="button" title="All at once" onClick={() => use(false)}>
          <FastForward /> Apply
        </button>
      </div>
      {fault && (
        <div class="form-refusal" role="alert">
          <p class="sentence">{fault.message}</p>
          <p class="notation">
            {text.slice(Math.max(0, fault.start - CONTEXT), fault.start)}
            <mark>
              {text.slice(fault.start, Math.min(fault.end, fault.start + CONTEXT)) || " "}
            </mark>
            {text.slice(fault.end, fault.end + CONTEXT)}
          </p>
        </div>
      )}
      {read?.dependsOnLowercase && (
        <div class="inline-field spread">
          <span>
            <span class="notation">r</span> is read as
          </span>
          <Segmented
            label="Reading of r"
            options={READINGS}
            value={reading.value}
            onChange={(chosen) => {
              reading.value = chosen;
            }}
          />
        </div>
      )}
    </section>
  );
}
