-- Who is who at a table: the account that an event names. The event's body does not hold it, so no
-- change of an account touches the log, and nothing in the log links one person's tables.
create table participants (
  table_id text not null references tables on delete cascade,
  seq integer not null,
  -- Null for a deleted account.
  account_id text references accounts on delete set null,
  -- Of an account-changed event: the account that this one replaces, if that is another.
  was_id text references accounts on delete set null,
  primary key (table_id, seq)
);
create index participants_by_account on participants (account_id);
create index participants_by_former_account on participants (was_id) where was_id is not null;

drop index events_by_account;
drop function accounts_named, event_json, account_json;

-- Bodies are read as text, so that no damaged event can stop the upgrade. The patterns cannot match
-- within a string, where each quotation mark has a backslash before it.
insert into participants
select table_id, seq, account.id, nullif(was.id, account.id)
from events
  join tables on tables.id = table_id
  left join accounts account on account.id = substring(body::text from '\{"id":"([^"]+)","name":')
  left join accounts was on was.id = substring(body::text from ',"was":"([^"]+)"')
where strpos(body::text, '"name":') > 0;

update events
set body = regexp_replace(
  body::text, ',"(host|account)":\{"id":"[^"]+","name":"[^"]*"[^}]*\}|,"was":"[^"]+"', '', 'g')::json
where strpos(body::text, '"name":') > 0;
