// Reads the stored logs by the format that docs/developers/architecture.md gives, with no code of
// the server's. A release that stops reading as this does has broken what users have stored.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zstdDecompressSync } from "node:zlib";
import type { Message } from "./player.ts";
import { root } from "./server.ts";

const source = readFileSync(join(root, "server/eventlog/dictionary.hpp"), "utf8");
const DICTIONARY = Buffer.from([...source.matchAll(/R"\((.*)\)"/g)].map((it) => it[1]).join(""));
assert.equal(
  hash("sha256", DICTIONARY),
  "30a25233ff9100495d6bf88ed0f1f3b7d39f8a375be31f39c0ce5c631b36de63",
  "stored games cannot be read with a changed dictionary",
);

export interface StoredEvent {
  /** As clients receive it, without the account that it names. */
  body: Message;
  /** The event that names the author of the command behind it, and that command's id. */
  cause: string | null;
  /** The account that it names, which is stored beside its body. */
  account_id?: string | null;
}

class Bytes {
  private next = 1;

  constructor(private readonly run: Buffer) {}

  get left(): boolean {
    return this.next < this.run.length;
  }

  count(): number {
    const byte = this.run.readUInt8(this.next++);
    return byte < 128 ? byte : byte - 128 + 128 * this.count();
  }

  change(): number {
    const coded = this.count();
    return coded % 2 === 0 ? coded / 2 : -(coded + 1) / 2;
  }

  text(): string {
    const size = this.count();
    this.next += size;
    return this.run.toString("utf8", this.next - size, this.next);
  }
}

function readStep(bytes: Bytes, flags: number, last: Message, charged: number): Message {
  const lag =
    flags & 16 ? { refund_ms: bytes.count(), quota_ms: last.quota + bytes.change() } : null;
  if (lag) last.quota = lag.quota_ms;
  if (flags & 8) last.clock += bytes.change() - charged + (lag?.refund_ms ?? 0);
  const standIn = flags & 256 ? { stand_in_level: bytes.count() } : {};
  return {
    side: flags & 7,
    action: bytes.text(),
    notation: bytes.text(),
    clock_ms: flags & 8 ? last.clock : null,
    ...(lag && { lag }),
    ...standIn,
    ...(flags & 512 ? { hurried: true } : {}),
  };
}

function* eventsIn(stored: Buffer): Generator<StoredEvent> {
  const options = { dictionary: DICTIONARY };
  const bytes = new Bytes(
    stored[0] === 2 ? zstdDecompressSync(stored.subarray(1), options) : stored,
  );
  const sides = Array.from({ length: 7 }, () => ({ clock: 0, quota: 0 }));
  const commands = new Map<number, string>();
  for (let seq = 0, at = 0; bytes.left; ) {
    const flags = bytes.count();
    seq = flags & 128 ? bytes.count() : seq + 1;
    const author = flags & 96 ? bytes.count() : 0;
    const last = commands.get(author) ?? "";
    if (flags & 64) commands.set(author, last.slice(0, bytes.count()) + bytes.text());
    if (flags & 32) {
      const raised = String.fromCharCode(last.charCodeAt(last.length - 1) + 1);
      commands.set(author, last.slice(0, -1) + raised);
    }
    const elapsed = bytes.change();
    const excused = bytes.count();
    at += elapsed;
    const side = sides[flags & 7];
    const fields = side
      ? readStep(bytes, flags, side, elapsed - excused)
      : JSON.parse(bytes.text());
    yield {
      body: { type: "stepped", seq, at, ...fields, ...(excused > 0 && { excused_ms: excused }) },
      cause: author ? `${author}:${commands.get(author)}` : null,
    };
  }
}

/** Each table's events, for those whose id meets the condition. */
export function storedLogs(
  database: { sql(query: string): string },
  condition = "true",
): Map<string, StoredEvent[]> {
  const rows = database.sql(`
    select json_build_array(id, runs, (
      select json_object_agg(seq, account_id) from participants where table_id = id))
    from (
      select id, json_agg(encode(run, 'hex')) as runs from (
        select table_id as id, run from logs
        union all select table_id, run from log_chunks
        union all select id, tail from live_tables where tail is not null) as parts
      where ${condition} group by id) as found`);
  const logs = new Map<string, StoredEvent[]>();
  for (const row of rows.split("\n").filter(Boolean)) {
    const [table, runs, named]: [string, string[], Message | null] = JSON.parse(row);
    const events = runs.flatMap((run) => [...eventsIn(Buffer.from(run, "hex"))]);
    for (const event of events) event.account_id = named?.[event.body.seq] ?? null;
    logs.set(
      table,
      events.sort((one, other) => one.body.seq - other.body.seq),
    );
  }
  return logs;
}

/** The bodies of one table's events, or of all. */
export function storedEvents(database: { sql(query: string): string }, table?: string): Message[] {
  const logs = storedLogs(database, table && `id = '${table}'`);
  return [...logs.values()].flat().map(({ body }) => body);
}

export const isStep = ({ type }: Message) => type === "stepped";
