import { useLayoutEffect, useRef } from "preact/hooks";
import type { Draft } from "./draft.ts";
import { FACE_NAMES } from "./holding.tsx";

/** Beyond this size a sticker has no room for its colour's initial. */
const LARGEST_LETTERED = 16;
/** Points tried between two of a drag, for each sticker's width. */
const STROKE_DENSITY = 2;

const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const SIDES = ["above", "right", "below", "left"];

/** The shown face, to paint by pointer or from its cursor, between the names of its neighbours. */
export function FaceGrid({ draft }: { draft: Draft }) {
  const { rubik, area, face } = draft;
  const { size, stickers } = draft.cube.value;
  const cursor = draft.cursor.value;
  const faces = rubik.faces();
  const colourAt = (sticker: number) => faces[stickers[sticker] ?? 0]?.colour ?? "blank";
  const grid = useRef<HTMLTableElement>(null);
  /** Where the stroke was last, in stickers from the top left corner. */
  const stroke = useRef<readonly [number, number]>(undefined);
  const focusCursor = () =>
    grid.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
  useLayoutEffect(focusCursor, []);
  useLayoutEffect(() => {
    if (grid.current?.contains(document.activeElement)) focusCursor();
  }, [cursor]);

  const draw = ({ clientX, clientY }: PointerEvent) => {
    const { left = 0, top = 0, width = 1 } = grid.current?.getBoundingClientRect() ?? {};
    const [x, y] = [((clientX - left) * size) / width, ((clientY - top) * size) / width];
    const [fromX, fromY] = stroke.current ?? [x, y];
    const steps = Math.ceil(STROKE_DENSITY * Math.hypot(x - fromX, y - fromY)) || 1;
    const touched = Array.from({ length: steps }, (_, step) => {
      const along = (from: number, to: number) => Math.floor(to + ((from - to) * step) / steps);
      const [column, row] = [along(fromX, x), along(fromY, y)];
      const inside = Math.min(column, row) >= 0 && Math.max(column, row) < size;
      return inside ? [face * area + row * size + column] : [];
    }).flat();
    const more = stroke.current !== undefined;
    stroke.current = [x, y];
    if (more && touched.every((sticker) => stickers[sticker] === draft.brush.value)) return;
    draft.paint(touched, draft.brush.value, more);
    draft.point(touched[0] ?? cursor, true);
  };
  const lift = () => {
    stroke.current = undefined;
  };
  const onKey = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const within = (place: number) => Math.max(0, Math.min(size - 1, place));
      const cell = draft.cursor.value % area;
      const [column, row] = [(cell % size) + arrow[0], Math.floor(cell / size) + arrow[1]];
      draft.point(draft.cursor.value + within(row) * size + within(column) - cell);
    } else if (event.key === " " || event.key === "Enter") {
      draft.paint([draft.cursor.value], draft.brush.value);
      draft.point(draft.cursor.value, true);
    } else return;
    event.preventDefault();
  };
  const lines = Array.from({ length: size }, (_, index) => index);
  return (
    <div class="face-frame" style={{ "--size": size }}>
      {faces[face]?.around.map((other, side) => (
        <p key={SIDES[side]} class={`neighbour ${SIDES[side]}`}>
          {size % 2 === 1 && <i class={`sticker-${colourAt(other * area + (area - 1) / 2)}`} />}
          {FACE_NAMES[other]}
        </p>
      ))}
      <table
        ref={grid}
        class="face-grid"
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: It is how ARIA makes a grid.
        role="grid"
        aria-label={`${FACE_NAMES[face]} face`}
        onKeyDown={onKey}
        onPointerDown={(event) => {
          if (event.button !== 0 || !event.isPrimary) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          draw(event);
        }}
        onPointerMove={(event) => stroke.current && event.isPrimary && draw(event)}
        onPointerUp={lift}
        onPointerCancel={lift}
      >
        <tbody>
          {lines.map((row) => (
            <tr key={row}>
              {lines.map((column) => {
                const sticker = face * area + row * size + column;
                const colour = colourAt(sticker);
                const faulty = draft.faulty.value.has(sticker);
                return (
                  <td
                    key={column}
                    class={`sticker-${colour} ${faulty ? "faulty" : ""}`}
                    tabIndex={sticker === cursor ? 0 : -1}
                    aria-label={`Row ${row + 1}, column ${column + 1}: ${colour}${faulty ? ", faulty" : ""}`}
                  >
                    {size <= LARGEST_LETTERED && colour !== "blank" && colour[0]?.toUpperCase()}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
