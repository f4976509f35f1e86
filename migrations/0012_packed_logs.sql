-- A table's events are now stored in runs, which server/eventlog reads and writes. The server moves
-- the rows of `events` into them in the background.

-- The one row that a move changes. It says who may add to the table's log, and holds its end.
-- Nothing that changes is indexed and pages have room, so an update adds to no index.
drop index live_tables;
create table live_tables (
  id text primary key,
  -- The lease that holds the table. Taking it raises the epoch, and every write checks both, so a
  -- former owner that wakes from a pause cannot write.
  owner text not null,
  epoch bigint not null,
  last_seq integer not null,
  -- The last_up of the node that the table was taken from, until the next event is stored.
  idle_since bigint,
  -- The events since the last chunk. It turns null when the table ends, and the row is removed soon
  -- after.
  tail bytea
) with (fillfactor = 30);

-- The earlier events of live tables.
create table log_chunks (
  table_id text not null,
  last_seq integer not null,
  run bytea not null,
  primary key (table_id, last_seq)
) with (toast_tuple_target = 8160);

-- Every event of a table that is over, compressed.
create table logs (
  table_id text primary key,
  run bytea not null
) with (toast_tuple_target = 8160);

create or replace function delete_events() returns trigger language plpgsql
  set search_path from current as '
  begin
    delete from live_tables where id = old.id;
    delete from log_chunks where table_id = old.id;
    delete from logs where table_id = old.id;
    delete from events where table_id = old.id;
    return null;
  end';

insert into live_tables
select id, owner, epoch, last_seq, idle_since, '\x01' from tables
where status in ('waiting', 'playing');

-- When the table ended, in milliseconds since 1970, until it is settled: games are rated in order.
alter table tables add column ended_at bigint;
update tables set ended_at = (
  select substring(body::text from '"at":([0-9]{1,18})')::bigint
  from events where table_id = id and seq = last_seq)
where status = 'finished' and not settled;

-- A closed table whose game had started is kept for good, which `settled` says.
update tables set settled = true
where status = 'closed' and not settled and exists (
  select from events where table_id = id and strpos(body::text, '"type":"started"') > 0);

alter table tables drop column owner, drop column epoch, drop column last_seq,
  drop column idle_since;

-- Removing a table looks for what refers to it.
create index reports_by_table on reports (table_id) where table_id is not null;
create index groups_by_table on group_tables (table_id);

-- An export reads an account's lines in pages.
create index chat_by_author on chat_lines (author_id, id);
