import type { CDPSession } from "@playwright/test";

interface Snapshot {
  snapshot: { meta: { node_fields: string[]; node_types: [string[]] } };
  nodes: number[];
}

/** What the browser keeps for itself. The DOM is among it, and is counted apart. */
const BROWSERS_OWN = ["native", "object shape", "hidden", "synthetic"];

/** The page's own objects and strings, apart from the code that V8 goes on compiling. */
export async function weighHeap(devtools: CDPSession): Promise<{ dataKB: number; codeKB: number }> {
  const chunks: string[] = [];
  const keep = ({ chunk }: { chunk: string }) => chunks.push(chunk);
  devtools.on("HeapProfiler.addHeapSnapshotChunk", keep);
  await devtools.send("HeapProfiler.takeHeapSnapshot");
  devtools.off("HeapProfiler.addHeapSnapshotChunk", keep);

  const { snapshot, nodes }: Snapshot = JSON.parse(chunks.join(""));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const field = (at: number, name: string) => nodes[at + fields.indexOf(name)] ?? NaN;
  let [data, code] = [0, 0];
  for (let at = 0; at < nodes.length; at += fields.length) {
    const type = types[0][field(at, "type")] ?? "";
    if (type === "code") code += field(at, "self_size");
    else if (!BROWSERS_OWN.includes(type)) data += field(at, "self_size");
  }
  return { dataKB: Math.round(data / 1000), codeKB: Math.round(code / 1000) };
}
