import { signal } from "@preact/signals";

/** The name of the engines' refusal while they lack the cube's network, and need it. */
export const NETWORK_NEEDED = "network-needed";
/** The name of an error after which asking again may help. */
export const NETWORK_FAILED = "network-failed";

/** A shorter wait passes for thinking, and a word about it would only flicker. */
const PATIENCE_MS = 1000;

/** Whether the download has gone on for long enough to need explaining. */
export const networkIsLate = signal(false);

let download: Promise<Uint8Array> | undefined;

async function fetchNetwork(): Promise<Uint8Array> {
  const timer = setTimeout(() => {
    networkIsLate.value = true;
  }, PATIENCE_MS);
  try {
    const response = await fetch(new URL("../../../engine-core/eval/cube.net", import.meta.url));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } finally {
    clearTimeout(timer);
    networkIsLate.value = false;
  }
}

/** The page keeps the file for all its workers, since each cancelled search costs one. */
export function cubeNetwork(): Promise<Uint8Array> {
  download ??= fetchNetwork().catch((error) => {
    forgetCubeNetwork();
    const cause = error instanceof TypeError ? "there is no connection" : error.message;
    const message = `the cube AI’s network could not be downloaded, as ${cause}`;
    throw Object.assign(new Error(message), { name: NETWORK_FAILED });
  });
  return download;
}

/** Makes the next call download it again. */
export function forgetCubeNetwork(): void {
  download = undefined;
}
