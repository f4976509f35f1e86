-- Sanctions --------------------------------------------------------------------------------------

create table sanctions (
  account_id text not null references accounts on delete cascade,
  kind text not null check (kind in ('ban', 'mute')),
  reason text not null,
  created_at timestamptz not null default now(),
  -- Null for good.
  ends_at timestamptz,
  primary key (account_id, kind)
);

create function sanctioned(who text, what text) returns boolean language sql stable
  return exists (
    select from sanctions
    where account_id = who and kind = what and coalesce(ends_at > now(), true));

alter table reports add column closed_at timestamptz;
create index open_reports on reports (created_at) where closed_at is null;

-- What the operator tells running servers --------------------------------------------------------

-- Whoever adds a row locks the table first, so ids are committed in rising order.
create table operator_orders (
  id bigint generated always as identity primary key,
  kind text not null check (kind in ('end-table', 'end-sessions')),
  -- The id of the table or the account.
  subject text not null,
  created_at timestamptz not null default now()
);

-- One row.
create table announcement (text text, ends_at timestamptz);
insert into announcement values (null, null);

-- Expiry -----------------------------------------------------------------------------------------

-- Right to within an hour, which spares most requests a write.
alter table sessions add column used_at timestamptz not null default now();
create index sessions_by_use on sessions (used_at);

-- A guest is next considered for removal when this lies the expiry time back.
alter table accounts add column kept_at timestamptz not null default now();
create index guests_by_age on accounts (kept_at) where password_hash is null;

-- A closed table is settled once expiry has found that it had started, and so is kept.
create index unsettled_closed_tables on tables (created_at) where status = 'closed' and not settled;
