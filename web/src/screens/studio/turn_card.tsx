import { useState } from "preact/hooks";
import { Checkbox } from "../../ui/form.tsx";
import type { Studio } from "./studio.ts";

/** Makes a move that a key or a button has spelt, or says why the cube does not have it. */
export function turnBy(studio: Studio, text: string): void {
  const formula = studio.rubik.parseMoves(studio.cube.size, text, "slice");
  if (!(formula instanceof Error)) studio.turn(formula.moves);
  else studio.refuse("Nothing turned", `this cube has no move ${text}`);
}

/** A button for each turn, for those who neither drag nor type. */
export function TurnCard({ studio, size }: { studio: Studio; size: number }) {
  const [chosen, setLayer] = useState(1);
  const [wide, setWide] = useState(false);
  const layer = chosen < size ? chosen : 1;
  const spelt = (face: string) =>
    layer === 1 ? face : wide ? `${layer > 2 ? layer : ""}${face}w` : `${layer}${face}`;
  const faces = studio.rubik.faces();
  return (
    <section class="card studio-card turn-card" aria-label="Turn">
      <header>
        <h2>Turn</h2>
        {layer > 1 && (
          <Checkbox checked={wide} onChange={setWide}>
            Wide
          </Checkbox>
        )}
        {size > 2 && (
          <select
            aria-label="Layer"
            value={layer}
            onChange={(event) => setLayer(Number(event.currentTarget.value))}
          >
            {Array.from({ length: size - 1 }, (_, depth) => (
              <option key={depth} value={depth + 1}>
                Layer {depth + 1}
              </option>
            ))}
          </select>
        )}
      </header>
      <div class={`turn-pad ${spelt("R").length > 3 ? "long" : ""}`}>
        {["", "'"].flatMap((suffix) =>
          faces.map(({ letter }) => (
            <button
              key={letter + suffix}
              type="button"
              class="button"
              onClick={() => turnBy(studio, spelt(letter) + suffix)}
            >
              {spelt(letter) + suffix}
            </button>
          )),
        )}
      </div>
    </section>
  );
}
