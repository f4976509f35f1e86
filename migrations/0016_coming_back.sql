-- The level of the AI seats, if the game counts for the one person's ladder.
alter table results add column ladder_level integer;

create table follows (
  account_id text not null references accounts on delete cascade,
  other_id text not null references accounts on delete cascade,
  primary key (account_id, other_id)
);
create index follows_by_other on follows (other_id);

-- One row: the private key, in PEM, by which push services know this site.
create table push_key (pem text not null, only_row boolean primary key default true check (only_row));

-- It ends with its login, so a shared computer tells nothing of whoever has logged out.
create table push_subscriptions (
  token_digest text primary key references sessions on delete cascade,
  account_id text not null references accounts on delete cascade,
  endpoint text not null unique,
  p256dh text not null,
  auth text not null,
  -- The site's address as that browser knows it, which a push service is given as a contact.
  site text not null,
  created_at timestamptz not null default now()
);
create index push_by_account on push_subscriptions (account_id);
