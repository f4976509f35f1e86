-- One row for each lease of a server. tables.owner is its id as text, so one renewal covers all of
-- a server's tables, and a table whose owner has no standing lease is anyone's to take.
create table nodes (
  id bigint generated always as identity primary key,
  name text not null,
  version text not null,
  -- The secret name of the channel on which it listens for other nodes.
  channel text not null,
  lease interval not null,
  started_at timestamptz not null default now(),
  renewed_at timestamptz not null default now(),
  -- Since when it has been in touch with the database without a break. It holds no earlier
  -- silence against another node, so an outage of the database ends no lease.
  steady_since timestamptz not null default now(),
  -- When it was last known to be serving, in milliseconds since 1970 by its own clock. Its tables'
  -- clocks are charged up to then and no further.
  last_up bigint not null,
  -- Set for good by the node as it stops, or by another that finds it silent.
  ended boolean not null default false
);
drop table uptime;

-- The last_up of the node that the table was taken from, until the next event is stored.
alter table tables add column idle_since bigint;

-- What the lobby shows of each live table, as of the event numbered seq. It is written with that
-- event. The summary turns null when the table ends, and the row is removed soon after.
create table lobby (
  table_id text primary key references tables on delete cascade,
  seq integer not null,
  summary json
);

-- An event is only ever written by the statement that writes its table's row. A foreign key would
-- find and lock that row once more for each move, so a trigger does the rest of its job.
alter table events drop constraint events_table_id_fkey;
create function delete_events() returns trigger language plpgsql set search_path from current
  as 'begin delete from events where table_id = old.id; return null; end';
create trigger delete_events after delete on tables for each row execute function delete_events();
