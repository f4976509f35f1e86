import type { Rubik } from "../../engine/rubik.ts";

export function SizeSelect(props: { rubik: Rubik; size: number; onChange(size: number): void }) {
  const { minSize, maxSize } = props.rubik;
  return (
    <select
      aria-label="Size"
      value={props.size}
      onChange={(event) => props.onChange(Number(event.currentTarget.value))}
    >
      {Array.from({ length: maxSize - minSize + 1 }, (_, index) => minSize + index).map((size) => (
        <option key={size} value={size}>
          {size}×{size}
        </option>
      ))}
    </select>
  );
}
