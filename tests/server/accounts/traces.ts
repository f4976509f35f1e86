import type { Message } from "../support/player.ts";

/** A query for the database's tables in which some row holds this account's id or name. */
export const tracesOf = ({ id, name }: Message) => `
  select tablename from pg_tables
  where schemaname = current_schema()
    and query_to_xml(format('select * from %I', tablename), false, true, '')::text ~ '${id}|\\m${name}\\M'`;
