-- A bot is a registered account that a program plays for. It never becomes a person's again.
alter table accounts add column bot boolean not null default false;

create or replace function account_json(account_id text) returns json language sql stable
  return coalesce(
    (select json_strip_nulls(json_build_object(
       'id', id, 'name', name, 'guest', password_hash is null, 'bot', nullif(bot, false)))
     from accounts where id = account_id),
    '{"id":"deleted","name":"Deleted player","guest":true}');

-- Who has a stream of the bot API open. Each server renews its own rows, so those of one that has
-- died lapse.
create table online_accounts (
  account_id text not null references accounts on delete cascade,
  server text not null,
  lapses_at timestamptz not null,
  primary key (account_id, server)
);
