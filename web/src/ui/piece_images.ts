import type { Sets } from "../net/api.gen.ts";
import { callApi } from "../net/api.ts";

const PREFIX = "images/";

/** The value of the `pieceSet` setting that chooses one of the operator's sets. */
export function imageSetChoice(name: string): string {
  return PREFIX + name;
}

export function imageSetName(choice: string): string | undefined {
  return choice.startsWith(PREFIX) ? choice.slice(PREFIX.length) : undefined;
}

async function isImage(url: string): Promise<boolean> {
  const image = new Image();
  image.src = url;
  return image.decode().then(
    () => true,
    () => false,
  );
}

/** The addresses of a set's images by part. Whatever is missing or broken is left out. */
export async function loadImageSet(name: string): Promise<Map<string, string>> {
  const sets = await callApi<Sets>("GET", "/sets").catch(() => undefined);
  const files = Object.entries(sets?.pieces.find((set) => set.name === name)?.files ?? {});
  const sound = await Promise.all(files.map(([, url]) => isImage(url)));
  return new Map(files.filter((_, index) => sound[index]));
}
