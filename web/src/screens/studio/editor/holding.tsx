import { ArrowDown, ArrowLeft, ArrowUp } from "lucide-preact";
import { FacePicture } from "../../../boards/rubik/net.tsx";
import type { Draft } from "./draft.ts";

/** In the engine's order of faces. */
export const FACE_NAMES = ["Top", "Right", "Front", "Bottom", "Left", "Back"];

const ODD_START =
  "Hold the cube with the green centre towards you and the white one on top. Any other way works too, if you repaint the centres.";
const EVEN_START =
  "This cube has no fixed centres, so hold it any way. Remember which side is the front, and which the top.";
const NEXT_SIDE = "Turn the whole cube a quarter to the left, and keep the top on top.";

/** How to get to each later stop of the tour from the one before. */
const WAYS = [
  [ArrowLeft, NEXT_SIDE],
  [ArrowLeft, NEXT_SIDE],
  [ArrowLeft, NEXT_SIDE],
  [ArrowDown, "Turn left once more, back to the front. Then tip the top towards you."],
  [ArrowUp, "Tip the cube back to the front, and on until the bottom faces you."],
] as const;

/** How to hold a real cube for the shown face, with a model of the draft held so. */
export function Holding({ draft }: { draft: Draft }) {
  const { rubik, stop, face } = draft;
  const cube = draft.cube.value;
  const Arrow = WAYS[stop - 1]?.[0];
  const texts = [cube.size % 2 ? ODD_START : EVEN_START, ...WAYS.map(([, text]) => text)];
  return (
    <section class="card studio-card holding" aria-label="How to hold the cube">
      <div class="held" aria-hidden="true">
        <div data-stop={stop}>
          {rubik.faces().map(({ letter }, side) => (
            <div key={letter} data-face={letter}>
              <FacePicture rubik={rubik} cube={cube} face={side} />
            </div>
          ))}
        </div>
      </div>
      <div aria-live="polite">
        <p class="eyebrow">Face {stop + 1} of 6</p>
        <h2>
          {FACE_NAMES[face]} {Arrow && <Arrow />}
        </h2>
        <div class="muted ways">
          {texts.map((text, each) => (
            <p key={each} aria-hidden={each !== stop}>
              {text}
            </p>
          ))}
        </div>
      </div>
    </section>
  );
}
