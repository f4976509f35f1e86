import { computed, signal } from "@preact/signals";

export type NetworkName = "chess" | "cube";

export interface Network {
  name: NetworkName;
  file: Uint8Array;
}

/** The name of the engines' refusal while they lack a network. Its message names that network. */
export const NETWORK_NEEDED = "network-needed";
/** The name of an error after which asking again may help. */
export const NETWORK_FAILED = "network-failed";

/** A shorter wait passes for thinking, and a word about it would only flicker. */
const PATIENCE_MS = 1000;

/** After this, a search that can do without the network should not wait for it. */
const OVERDUE_MS = 8000;

const late = signal<readonly NetworkName[]>([]);

/** Whether a download has gone on for long enough to need explaining. */
export const networkIsLate = computed(() => late.value.length > 0);

export interface Download {
  whole: Promise<Network>;
  /** The same, or nothing once it has failed or is overdue. */
  timely(): Promise<Network | undefined>;
}

const downloads = new Map<NetworkName, Download>();

const addressOf = (name: NetworkName) =>
  name === "chess"
    ? new URL("../../../engine-core/eval/chess.nnue", import.meta.url)
    : new URL("../../../engine-core/eval/cube.net", import.meta.url);

async function fetchNetwork(name: NetworkName): Promise<Network> {
  const timer = setTimeout(() => {
    late.value = [...late.value, name];
  }, PATIENCE_MS);
  try {
    const response = await fetch(addressOf(name));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return { name, file: new Uint8Array(await response.arrayBuffer()) };
  } finally {
    clearTimeout(timer);
    late.value = late.value.filter((other) => other !== name);
  }
}

function startDownload(name: NetworkName): Download {
  const whole = fetchNetwork(name).catch((error) => {
    downloads.delete(name);
    const cause = error instanceof TypeError ? "there is no connection" : error.message;
    const message = `the ${name} AI’s network could not be downloaded, as ${cause}`;
    throw Object.assign(new Error(message), { name: NETWORK_FAILED });
  });
  const arrived = whole.catch(() => undefined);
  const overdue = new Promise<undefined>((resolve) => setTimeout(resolve, OVERDUE_MS));
  return { whole, timely: () => Promise.race([arrived, overdue]) };
}

/** The page keeps the file for all its workers, since each cancelled search costs one. */
export function downloadNetwork(name: NetworkName): Download {
  const download = downloads.get(name) ?? startDownload(name);
  downloads.set(name, download);
  return download;
}

/** Makes the next calls download them again. */
export function forgetNetworks(): void {
  downloads.clear();
}
