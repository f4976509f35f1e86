// The solver's tables in IndexedDB. Where storage is full or forbidden, they are built again.

import { settled } from "./indexed_db.ts";
import { once } from "./once.ts";

const STORE = "tables";

const open = once(async () => {
  const request = indexedDB.open("sixfold.rubik", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "name" });
  return settled(request);
});

/** Only handles: a table's bytes are read when the solver asks for it. */
export async function keptTables(): Promise<Map<string, Blob>> {
  try {
    const kept = await settled((await open()).transaction(STORE).objectStore(STORE).getAll());
    return new Map(kept.map(({ name, table }) => [name, table]));
  } catch {
    return new Map();
  }
}

export async function keepTable(name: string, bytes: ArrayBuffer): Promise<void> {
  try {
    const store = (await open()).transaction(STORE, "readwrite").objectStore(STORE);
    await settled(store.put({ name, table: new Blob([bytes]) }));
  } catch {
    // The worker still has it in memory.
  }
}
