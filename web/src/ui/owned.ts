import { useEffect, useState } from "preact/hooks";

/** An object that lives until the component goes or `inputs` change. Undefined at first. */
export function useOwned<Owned extends { dispose(): void }>(
  make: () => Owned | undefined,
  inputs: unknown[] = [],
): Owned | undefined {
  const [owned, setOwned] = useState<Owned>();
  useEffect(() => {
    const made = make();
    setOwned(made);
    return () => made?.dispose();
  }, inputs);
  return owned;
}
