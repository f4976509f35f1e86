import { useClient } from "../client.ts";
import { Segmented } from "./segmented.tsx";

/** A choice that lives in the address under `name`. The first option is that of no choice. */
export interface Filter<Value extends string = string> {
  name: string;
  label: string;
  options: readonly (readonly [Value | "", string])[];
}

export const GAME_FILTER: Filter<"chess" | "cube"> = {
  name: "game",
  label: "Game",
  options: [
    ["", "All games"],
    ["chess", "Chess"],
    ["cube", "Cube chess"],
  ],
};

/** What the address chooses. An unknown value is no choice. */
export function chosen<Value extends string>(filter: Filter<Value>, query: URLSearchParams) {
  return filter.options.find(([value]) => value === query.get(filter.name))?.[0] ?? "";
}

/** Changing a filter returns to the first page. */
export function FilterBar({ filters }: { filters: Filter[] }) {
  const { router } = useClient();
  return (
    <div class="row filters">
      {filters.map((filter) => (
        <Segmented
          key={filter.name}
          label={filter.label}
          options={filter.options}
          value={chosen(filter, router.url.value.searchParams)}
          onChange={(value) => router.remember({ [filter.name]: value, after: undefined })}
        />
      ))}
    </div>
  );
}
