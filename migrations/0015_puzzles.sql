create table puzzles (
  id text collate "C" primary key,
  game text not null check (game in ('chess', 'cube')),
  rules text not null,
  sides text not null,
  position text not null,
  -- With spaces between them, as are the themes.
  moves text not null,
  rating integer not null,
  themes text not null,
  source text not null,
  -- It came with the program. The daily puzzles are among these.
  shipped boolean not null,
  -- Of a puzzle from a player's own game, which nobody else sees.
  owner_id text references accounts on delete cascade,
  table_id text
);
create index puzzles_by_rating on puzzles (game, rating) where owner_id is null;
create index puzzles_by_theme on puzzles using gin (string_to_array(themes, ' '))
  where owner_id is null;
create index shipped_puzzles on puzzles (game, id) where shipped;
create index puzzles_by_owner on puzzles (owner_id) where owner_id is not null;

-- How many of the puzzles that have no owner have each theme.
create table puzzle_themes (
  game text not null,
  theme text not null,
  puzzles integer not null,
  primary key (game, theme)
);

-- The digests of the shipped sets that are in `puzzles`.
create table puzzle_sets (digest text primary key);

-- Only a first attempt is kept. An account's latest rated one in a game holds its rating there.
create table puzzle_attempts (
  id bigint generated always as identity,
  account_id text not null references accounts on delete cascade,
  puzzle_id text collate "C" not null,
  game text not null,
  solved boolean not null,
  at timestamptz not null default now(),
  rating_before double precision,
  rating double precision,
  deviation double precision,
  volatility double precision,
  primary key (account_id, puzzle_id)
);
create index attempts_in_order on puzzle_attempts (account_id, game, id);

-- The games that have been searched for a player's own puzzles.
create table searched_games (
  account_id text not null references accounts on delete cascade,
  table_id text not null,
  primary key (account_id, table_id)
);
