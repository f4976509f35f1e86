-- Accounts ---------------------------------------------------------------------------------------

-- Argon2id, with its salt and parameters. A guest has none.
alter table accounts add column password_hash text;
create unique index registered_names on accounts (lower(name collate "C"))
  where password_hash is not null;

alter table sessions add column id text not null default gen_random_uuid();

create table api_tokens (
  token_digest text primary key,
  id text not null,
  account_id text not null references accounts on delete cascade,
  label text not null,
  scopes text[] not null check (scopes <@ '{read,play,chat}'),
  created_at timestamptz not null default now()
);
create index api_tokens_by_account on api_tokens (account_id);

-- Finds the few events that name an account, wherever in them it stands. It reads their text, so
-- no event can make it fail, and the condition spares a move the cost.
create function accounts_named(body json) returns text[] language sql immutable
  return array(select id[1] from regexp_matches(body::text, '\{"id":"([^"]+)","name":', 'g') as id);
create index events_by_account on events using gin (accounts_named(body))
  where strpos(body::text, '"name":') > 0;

-- Results and ratings ----------------------------------------------------------------------------

-- Set in the transaction that writes the table's result and changes its players' ratings.
alter table tables add column settled boolean not null default false;
create index unsettled_tables on tables (id) where status = 'finished' and not settled;

create table results (
  -- Rises in the order of finishing.
  id bigint generated always as identity primary key,
  table_id text not null unique references tables on delete cascade,
  rules text not null,
  speed text not null,
  clock json not null,
  listed boolean not null,
  rated boolean not null,
  reason text not null,
  steps integer not null,
  finished_at timestamptz not null
);

-- A seat with neither an account nor an AI level was a person's who has since deleted the account.
create table result_seats (
  result_id bigint not null references results on delete cascade,
  side integer not null,
  account_id text references accounts on delete set null,
  ai_level integer,
  place integer not null,
  -- The share of the other seats that it placed above, a tie counting half. Null in a game alone.
  score double precision,
  rating_before double precision,
  rating_after double precision,
  provisional boolean,
  primary key (result_id, side)
);
create index histories on result_seats (account_id, result_id);

create table ratings (
  account_id text not null references accounts on delete cascade,
  rules text not null,
  speed text not null,
  rating double precision not null,
  deviation double precision not null,
  volatility double precision not null,
  provisional boolean not null,
  games integer not null,
  rated_at timestamptz not null,
  primary key (account_id, rules, speed)
);
create index leaderboards on ratings (rules, speed, provisional, rating desc);

-- Groups, chat and conduct -----------------------------------------------------------------------

create table groups (
  id text primary key,
  host_id text not null references accounts on delete cascade,
  name text not null,
  created_at timestamptz not null default now()
);
create index groups_by_host on groups (host_id);

create table group_tables (
  group_id text not null references groups on delete cascade,
  table_id text not null references tables on delete cascade,
  linked_at timestamptz not null default now(),
  primary key (group_id, table_id)
);

create table chat_lines (
  id bigint generated always as identity primary key,
  -- "players:TABLE", "spectators:TABLE" or "group:GROUP".
  room text not null,
  group_id text references groups on delete cascade,
  author_id text not null references accounts on delete cascade,
  -- Names the command behind the line, by which a resend is recognised.
  key text not null,
  text text not null,
  said_at timestamptz not null default now(),
  unique (author_id, key)
);
create index chat_by_room on chat_lines (room, id);
create index chat_by_group on chat_lines (group_id) where group_id is not null;

create table relations (
  account_id text not null references accounts on delete cascade,
  other_id text not null references accounts on delete cascade,
  kind text not null check (kind in ('mute', 'block')),
  primary key (account_id, other_id)
);
create index relations_by_other on relations (other_id);

create table reports (
  id text primary key,
  reporter_id text references accounts on delete set null,
  account_id text not null references accounts on delete cascade,
  reason text not null,
  table_id text references tables on delete set null,
  -- A copy of the reported line, which outlasts its room.
  line_room text,
  line_text text,
  created_at timestamptz not null default now()
);
create index reports_by_reporter on reports (reporter_id);
create index reports_by_account on reports (account_id);

-- Times and accounts as the API writes them ------------------------------------------------------

create function millis(moment timestamptz) returns bigint language sql stable
  return floor(extract(epoch from moment) * 1000);

-- Null stands for a deleted account.
create function account_json(account_id text) returns json language sql stable
  return coalesce(
    (select json_build_object('id', id, 'name', name, 'guest', password_hash is null)
     from accounts where id = account_id),
    '{"id":"deleted","name":"Deleted player","guest":true}');
