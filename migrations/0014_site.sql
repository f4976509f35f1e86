alter table accounts add column role text not null default 'member'
  check (role in ('member', 'moderator', 'admin'));
create index staff on accounts (role) where role <> 'member';

-- One row. Whoever changes a role locks it first, so that the last admin cannot be lost in a race.
create table site (
  -- Rises with each change of what follows, down to the logos. Servers then read it again.
  version bigint not null default 1,
  name text not null default 'Sixfold',
  welcome text,
  contact text,
  access text not null default 'open' check (access in ('open', 'members', 'invitation')),
  guests boolean not null default true,
  guest_chat boolean not null default true,
  -- It lets people in only while the access is by invitation.
  invitation_code text not null default left(md5(gen_random_uuid()::text), 12),
  small_logo bytea,
  large_logo bytea,
  -- Of the last daily backup. Until the first, when this row was made.
  backed_up_at timestamptz not null default now()
);
insert into site default values;

-- A link's token is never stored, only its digest. One with an account sets that account's
-- password, for as long as it has this hash. One with none makes the first admin.
create table one_time_links (
  token_digest text primary key,
  account_id text unique references accounts on delete cascade,
  password_hash text,
  expires_at timestamptz not null
);

create table audit_log (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  command_line boolean not null,
  -- Who acted, and on whom. Each turns null when its account is deleted, and `detail` with the
  -- second.
  actor_id text references accounts on delete set null,
  account_id text references accounts on delete set null,
  act text not null,
  detail text
);
create index acts_by_actor on audit_log (actor_id) where actor_id is not null;
create index acts_by_account on audit_log (account_id) where account_id is not null;

-- The reported line, which may have gone since.
alter table reports add column line_id bigint;

-- The subject of 'hide-lines' is an account's id, and for one line a space and that line's id.
alter table operator_orders drop constraint operator_orders_kind_check,
  add check (kind in ('end-table', 'end-sessions', 'hide-lines'));
