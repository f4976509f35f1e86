import { useEffect, useState } from "preact/hooks";
import { findOpening } from "../../engine/archive.ts";
import type { Setup } from "../../engine/engine.ts";

/** No named opening is longer, so later moves ask nothing new. */
const NAMED_PLIES = 40;

/** The name of the last named position that the moves passed through. */
export function OpeningName({ setup, actions }: { setup: Setup; actions: readonly string[] }) {
  const [opening, setOpening] = useState<Awaited<ReturnType<typeof findOpening>>>();
  const moves = actions.slice(0, NAMED_PLIES);
  useEffect(() => {
    if (moves.length === 0) return setOpening(undefined);
    let wanted = true;
    // A game goes on as well without the name, if its list cannot be loaded.
    void findOpening(setup, moves)
      .catch(() => undefined)
      .then((found) => wanted && setOpening(found));
    return () => {
      wanted = false;
    };
  }, [setup, moves.join()]);
  if (!opening) return null;
  return (
    <p class="opening-name" title={opening.name}>
      <b>{opening.eco}</b> {opening.name}
    </p>
  );
}
