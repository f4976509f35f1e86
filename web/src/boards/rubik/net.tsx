import type { Cube, Rubik } from "../../engine/rubik.ts";

const CELL = 0.9;

/** The class that sets `--sticker` and `--on-sticker`. */
export function paintClass(rubik: Rubik, paint: number): string {
  return `sticker-${rubik.faces()[paint]?.colour ?? "blank"}`;
}

/** One face, as a path for each colour, so that a big cube costs no more elements. */
export function FacePicture(props: {
  rubik: Rubik;
  cube: Cube;
  face: number;
  marked?: ReadonlySet<number>;
}) {
  const { rubik, cube, face, marked } = props;
  const { size } = cube;
  const paths = Array.from({ length: rubik.blank + 1 }, () => "");
  let crosses = "";
  for (let cell = 0; cell < size * size; cell++) {
    const [x, y, sticker] = [cell % size, Math.floor(cell / size), face * size * size + cell];
    paths[cube.stickers[sticker] ?? 0] += `M${x} ${y}h${CELL}v${CELL}h${-CELL}z`;
    if (marked?.has(sticker)) crosses += `M${x + 0.25} ${y + 0.25}l.4 .4m0 -.4l-.4 .4`;
  }
  const rim = 0.05 * size;
  const side = size - 1 + CELL + 2 * rim;
  return (
    <svg class="face-picture" viewBox={`${-rim} ${-rim} ${side} ${side}`} aria-hidden="true">
      {paths.map((path, paint) => (
        <path key={paint} class={paintClass(rubik, paint)} d={path} />
      ))}
      <path class="crosses under" d={crosses} />
      <path class="crosses" d={crosses} />
    </svg>
  );
}

/** The cube unfolded. */
export function Net({ rubik, cube }: { rubik: Rubik; cube: Cube }) {
  return (
    <div class="rubik-net" role="img" aria-label="The cube unfolded">
      {rubik.faces().map(({ letter }, face) => (
        <div key={letter} style={{ gridArea: letter }}>
          <FacePicture rubik={rubik} cube={cube} face={face} />
          <span class="net-letter">{letter}</span>
        </div>
      ))}
    </div>
  );
}
