-- An event as it is read: the account that it names, if any, is looked up. The name that was stored
-- with it is never shown.
create function event_json(body json) returns text language sql stable
  return case when strpos(body::text, '"name":') = 0 then body::text
    else regexp_replace(
      body::text, '\{"id":"[^"]+","name":"[^"]*"[^}]*\}',
      account_json(substring(body::text from '\{"id":"([^"]+)","name":'))::text) end;

-- What has become of an account, until every table knows. A row is written with the change itself,
-- so any server can finish what another has begun.
create table account_changes (
  account_id text primary key references accounts on delete cascade,
  -- Who has its seats and games now: itself, the member that a guest has logged in as, or nobody.
  heir_id text references accounts on delete set null,
  changed_at timestamptz not null default now(),
  -- When a server is next to look whether anything is left to do.
  due_at timestamptz not null default now() + interval '2 seconds'
);

create function note_account_change() returns trigger language plpgsql set search_path from current
  as 'begin
    insert into account_changes (account_id, heir_id) values (new.id, new.id)
    on conflict (account_id) do update set changed_at = default, due_at = default;
    return null;
  end';
create trigger note_account_change after update of name, password_hash, bot on accounts for each row
  when ((old.name, old.password_hash is null, old.bot) <> (new.name, new.password_hash is null, new.bot))
  execute function note_account_change();
