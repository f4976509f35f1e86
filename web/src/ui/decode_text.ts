import { analyse } from "chardet";

// engine-core/base/encoding/decoded_stream.cpp gives the same sample and table to ICU, which
// chardet is a port of. tests/web/decode_text.test.ts holds the two to the same files.

/** Tried in this order, each with the least confidence at which it is believed. */
const ENCODINGS = { "UTF-16LE": 100, "UTF-16BE": 100, "UTF-8": 25, "windows-1251": 1 };
const SAMPLE_BYTES = 8000;

/** Moves and tag names read as English, so only runs of bytes beyond ASCII are sampled. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const sample: number[] = [];
  const high = (at: number) => (bytes[at] ?? 0) >= 0x80;
  for (let at = 0; at < bytes.length && sample.length < SAMPLE_BYTES; at++) {
    if (!high(at) || !(high(at - 1) || high(at + 1))) continue;
    sample.push(bytes[at] ?? 0);
    if (!high(at + 1)) sample.push(0x20);
  }
  return Uint8Array.from(sample);
}

/** The encoding of a file. The default is the superset of Latin-1, which PGN prescribes. */
export function encodingOf(bytes: Uint8Array): string {
  const matches = analyse(sampleOf(bytes));
  const found = Object.entries(ENCODINGS).find(([encoding, least]) =>
    matches.some(({ name, confidence }) => name === encoding && confidence >= least),
  );
  return found?.[0] ?? "windows-1252";
}

export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  return new TextDecoder(encoding).decode(bytes);
}

export async function textOfBlob(file: Blob): Promise<string> {
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}
