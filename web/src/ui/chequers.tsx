/** A board's squares for a drawing, one unit each, with a light one at the top left. */
export function Chequers({ columns, rows }: { columns: number; rows: number }) {
  const dark = Array.from({ length: columns * rows }, (_, index) => {
    const [x, y] = [index % columns, Math.floor(index / columns)];
    return (x + y) % 2 === 1 ? `M${x} ${y}h1v1h-1z` : "";
  });
  return (
    <g class="chequers">
      <rect class="light" width={columns} height={rows} />
      <path class="dark" d={dark.join("")} />
    </g>
  );
}
