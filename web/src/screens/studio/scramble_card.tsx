import { Dices, Shuffle } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Studio } from "./studio.ts";

const LONGEST = 10_000;
/** Fresh seeds are short enough to note down. */
const FRESH_SEEDS = 1_000_000;

export function ScrambleCard({ studio, size }: { studio: Studio; size: number }) {
  const form = useRef<HTMLFormElement>(null);
  const usual = studio.rubik.usualScrambleLength(size);
  const field = (name: string) => String(new FormData(form.current ?? undefined).get(name));
  const seed = () => BigInt(field("seed") || Math.floor(Math.random() * FRESH_SEEDS));
  return (
    <form
      ref={form}
      class="card studio-card"
      aria-label="Scramble"
      onSubmit={(event) => {
        event.preventDefault();
        studio.scramble(seed(), Number(field("length") || usual));
      }}
    >
      <h2>Scramble</h2>
      <div class="halves">
        <label class="field">
          Seed
          <input
            type="text"
            name="seed"
            inputMode="numeric"
            pattern="[0-9]{1,19}"
            title="A whole number of up to 19 digits"
            placeholder="Any"
            autocomplete="off"
          />
        </label>
        <label class="field">
          Length
          <input type="number" name="length" min={1} max={LONGEST} placeholder={`${usual}`} />
        </label>
        <button type="submit" class="button">
          <Shuffle /> Scramble
        </button>
        <button
          type="button"
          class="button"
          title="Any solvable state, with no history"
          onClick={() => form.current?.reportValidity() && studio.randomise(seed())}
        >
          <Dices /> Random
        </button>
      </div>
    </form>
  );
}
