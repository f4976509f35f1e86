import { spawn } from "node:child_process";
import { once } from "node:events";
import { eventually, type Server } from "./server.ts";

/** Holds what the statement locks until the returned function is called. */
export async function holdLock(server: Server, statement: string): Promise<() => void> {
  const psql = spawn("psql", [server.databaseUrl, "-XAtq"]);
  psql.stdin.write(`begin; ${statement}; select 'locked';\n`);
  await once(psql.stdout, "data");
  return () => psql.stdin.end();
}

/** Holds up every commit until the returned function is called. */
export function blockCommits(server: Server): Promise<() => void> {
  return holdLock(server, "lock table live_tables in share mode");
}

/** The same, from when one event of one table is to be stored. */
export function blockCommitOf(server: Server, table: string, seq: number): Promise<() => void> {
  server.sql(`
    create or replace function linger() returns trigger language plpgsql
      as 'begin perform pg_advisory_xact_lock(1); return new; end';
    create or replace trigger linger before update of last_seq on live_tables for each row
      when (new.id = '${table}' and ${seq} between old.last_seq + 1 and new.last_seq) execute function linger()`);
  return holdLock(server, "select pg_advisory_xact_lock(1)");
}

export function commitIsWaiting(server: Server): Promise<void> {
  return eventually(() => server.sql("select count(*) from pg_locks where not granted")).toBe("1");
}
