create table accounts (
  id text primary key,
  name text not null,
  created_at timestamptz not null default now()
);

-- A session's token is never stored, only its digest.
create table sessions (
  token_digest text primary key,
  account_id text not null references accounts on delete cascade,
  created_at timestamptz not null default now()
);
create index sessions_by_account on sessions (account_id);

-- The events are the truth about a table. This row says who may add to them.
create table tables (
  id text primary key,
  -- The server that holds the table. Taking it raises the epoch, and every write checks both, so
  -- a former owner that wakes from a pause cannot write.
  owner text not null,
  epoch bigint not null,
  -- As of the event numbered last_seq.
  status text not null check (status in ('waiting', 'playing', 'finished', 'closed')),
  last_seq integer not null,
  created_at timestamptz not null default now()
);
create index live_tables on tables (created_at) where status in ('waiting', 'playing');

create table events (
  table_id text not null references tables on delete cascade,
  seq integer not null check (seq > 0),
  -- The text that clients received. Not jsonb, which would rewrite it.
  body json not null,
  -- "account id:command id" of the command behind the event, by which a resend is recognised.
  cause text,
  primary key (table_id, seq)
);

-- One row: when a server was last known to be serving, in milliseconds since 1970. After a crash,
-- clocks are charged up to then and no further.
create table uptime (last_up bigint not null);
insert into uptime values (0);
