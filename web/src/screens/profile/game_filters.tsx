import { useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import { AI_LEVELS } from "../../ui/ai_select.tsx";

const NAMES = ["rules", "result", "rival", "ai", "from", "to"] as const;
const RESULTS = [
  ["win", "Won"],
  ["draw", "Drawn"],
  ["loss", "Lost"],
];
const RIVALS = [["0", "The AI"], ...AI_LEVELS.map((level) => [String(level), `AI level ${level}`])];

/** When a day such as "2027-01-31" begins here, so many days on. NaN if it is none. */
function midnight(date: string | null, daysOn: number): number {
  const day = new Date(`${date}T00:00`);
  return day.setDate(day.getDate() + daysOn);
}

/** What the API is asked, for the filters in a profile's address. */
export function filterQuery(address: URLSearchParams): URLSearchParams {
  const query = new URLSearchParams();
  for (const name of ["rules", "result", "rival", "ai"]) {
    // No name has a dot, so one with other signs matches nobody.
    const value = address.get(name)?.replace(/[^\w/-]/g, ".");
    if (value) query.set(name, value);
  }
  const bounds = { since: midnight(address.get("from"), 0), until: midnight(address.get("to"), 1) };
  for (const [name, time] of Object.entries(bounds)) {
    if (!Number.isNaN(time)) query.set(name, String(Math.max(0, time)));
  }
  return query;
}

/** They live in the address. A change returns to the first page. */
export function GameFilters() {
  const { router, connection } = useClient();
  const address = router.url.value.searchParams;
  const choose = (choices: Record<string, string>) =>
    router.remember({ ...choices, before: undefined });
  const bound = (name: (typeof NAMES)[number]) => ({
    value: address.get(name) ?? "",
    onChange: (event: { currentTarget: { value: string } }) =>
      choose({ [name]: event.currentTarget.value.trim() }),
  });
  const select = (label: string, name: (typeof NAMES)[number], options: string[][]) => (
    <label class="field">
      {label}
      <select {...bound(name)}>
        {[["", "Any"], ...options].map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
  const offered = connection.hello.value?.rules.map(({ key, title }) => [key, title]) ?? [];
  const { value: rival, onChange: chooseRival } = bound("rival");
  const filtered = NAMES.some((name) => address.get(name));
  const [openAtFirst] = useState(filtered);
  return (
    <details class="game-filters" open={openAtFirst || undefined}>
      <summary>Filter</summary>
      <div>
        {select("Game", "rules", offered)}
        {select("Result", "result", RESULTS)}
        <label class="field">
          Rival’s name
          <input
            key={rival}
            type="text"
            placeholder="The whole name"
            defaultValue={rival}
            onChange={chooseRival}
          />
        </label>
        {select("Against the AI", "ai", RIVALS)}
        <label class="field">
          From
          <input type="date" {...bound("from")} />
        </label>
        <label class="field">
          To
          <input type="date" {...bound("to")} />
        </label>
      </div>
      {filtered && (
        <button
          type="button"
          class="button"
          onClick={() => choose(Object.fromEntries(NAMES.map((name) => [name, ""])))}
        >
          Clear the filters
        </button>
      )}
    </details>
  );
}
