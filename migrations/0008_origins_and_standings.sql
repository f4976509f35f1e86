-- A digest of the address that opened the table, by which its share of the site is counted. It goes
-- with this row when the table has ended.
alter table lobby add column origin text;

-- A finished table that is taken off its group's page still counts in the standings.
alter table group_tables add column shown boolean not null default true;
