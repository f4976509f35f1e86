import type { Importer } from "./importer.ts";

export function ImportProgress({ importer }: { importer: Importer }) {
  const progress = importer.progress.value;
  return progress ? <p class="muted">{progress}</p> : null;
}
