import { allSizes, type Rubik } from "../../engine/rubik.ts";

export function SizeSelect(props: { rubik: Rubik; size: number; onChange(size: number): void }) {
  return (
    <select
      aria-label="Size"
      value={props.size}
      onChange={(event) => props.onChange(Number(event.currentTarget.value))}
    >
      {allSizes(props.rubik).map((size) => (
        <option key={size} value={size}>
          {size}×{size}
        </option>
      ))}
    </select>
  );
}
