import type { Server } from "../../server/support/server.ts";
import type { Size } from "./site.ts";

/** Ids of what was made through the server, for the stored rows to copy or refer to. */
type Models = Record<"veteran" | "group" | "finished" | "closed", string>;

/** Scattered, as real ids are. */
const idOf = (kind: string, number: string) => `left(md5('${kind}' || (${number})), 12)`;
const series = (count: number) => `generate_series(1, ${count}) as n`;

/** The statement that copies some rows once for each n, with some columns replaced. */
function copies(server: Server, name: string, where: string, count: number, replaced: object) {
  const names = server.sql(`select attname from pg_attribute
    where attrelid = '${name}'::regclass and attnum > 0 and not attisdropped order by attnum`);
  const values = new Map(Object.entries(replaced));
  const columns = names.split("\n").map((column) => values.get(column) ?? `model.${column}`);
  return `insert into ${name} overriding system value
    select ${columns} from ${series(count)}, (select * from ${name} where ${where}) as model;`;
}

/** Writes years of a site's life. Only the veteran's games and the expired tables have logs. */
export function storeHistory(server: Server, size: Size, models: Models): void {
  const { veteran, group, finished, closed } = models;
  const someone = (number: string) => idOf("account", `1 + (${number}) % ${size.accounts}`);
  const game = idOf("game", "n");
  // The veteran's games are spread among the others, and so are the lines of chat.
  const ownGame = `n * ${Math.floor(size.games / size.ownGames)}`;
  const isOwn = `n in (select ${ownGame} from ${series(size.ownGames)})`;
  const isOwnLine = `n % ${Math.floor(size.lines / size.ownLines)} = 0`;
  const longAgo = "now() - interval '100 days'";
  const logOf = (model: string, count: number, table_id: string) =>
    ["logs", "participants"]
      .map((name) => copies(server, name, `table_id = '${model}'`, count, { table_id }))
      .join("");

  server.sql(`
    set session_replication_role = replica;
    insert into accounts (id, name, password_hash, bot)
    select ${idOf("account", "n")}, 'p' || left(md5(n::text), 10),
      case when n % 2 = 0 or n <= ${size.bots} then 'none' end, n <= ${size.bots}
    from ${series(size.accounts)};
    insert into sessions (token_digest, account_id)
    select md5(n::text), ${idOf("account", "n")} from ${series(size.accounts)};
    insert into online_accounts
    select ${idOf("account", "n")}, 'another', now() + interval '1 hour' from ${series(size.bots)};
    insert into ratings
    select ${idOf("account", "n")}, rules, (array['bullet', 'blitz', 'rapid'])[1 + n % 3],
      random_normal(1500, 300), 80, 0.06, n % 5 = 0, 20, now()
    from ${series(size.accounts)}, unnest(array['chess/1', 'classic/2']) as rules;

    ${copies(server, "tables", `id = '${finished}'`, size.games, { id: game })}
    ${logOf(finished, size.ownGames, idOf("game", ownGame))}
    ${copies(server, "results", "true", size.games, { id: "1 + n", table_id: game })}
    select setval(pg_get_serial_sequence('results', 'id'), ${1 + size.games});
    ${copies(server, "result_seats", "true", size.games, {
      result_id: "1 + n",
      account_id: `case when ${isOwn} then model.account_id else ${someone("n * 7 + side")} end`,
    })}
    insert into group_tables (group_id, table_id, shown)
    select '${group}', ${game}, false from ${series(size.groupGames)};

    insert into chat_lines (room, author_id, key, text)
    select case when n % 20 = 0 then 'group:${group}' else 'players:' || ${idOf("game", "n / 4")} end,
      case when ${isOwnLine} then '${veteran}' else ${someone("n * 13")} end, n, md5(n::text)
    from ${series(size.lines)};
    insert into relations
    select '${veteran}', ${idOf("account", "n")}, 'block' from ${series(size.ownRelations)};
    insert into follows
    select '${veteran}', ${idOf("account", `${size.accounts} - 2 * n`)} from ${series(size.ownFollows)};
    insert into puzzles
    select ${idOf("puzzle", "n")}, 'chess', 'chess/1', '', '6k1/1p3ppp/8/8/8/8/8/R5K1 b - - 0 1',
      'b7b6 a1a8', 400 + n % 2400, 'mate', '', false
    from ${series(size.puzzles)};
    insert into puzzle_attempts (account_id, puzzle_id, game, solved, at, rating, deviation, volatility)
    select '${veteran}', ${idOf("puzzle", "n")}, 'chess', n % 3 > 0,
      ${longAgo} + n * interval '30 minutes', 1200, 80, 0.06
    from ${series(size.ownAttempts)};
    insert into reports (id, reporter_id, account_id, reason, table_id, closed_at)
    select 'report' || n, ${someone("n * 3")}, ${someone("n * 11")}, md5(n::text), ${game},
      case when n % 10 > 0 then now() end
    from ${series(size.reports)};
    insert into sanctions (account_id, kind, reason)
    select ${idOf("account", "n")}, 'mute', 'spam' from ${series(size.reports / 10)};

    insert into accounts (id, name, kept_at)
    select ${idOf("absent", "n")}, 'Absent', ${longAgo} from ${series(size.expired)};
    ${copies(server, "tables", `id = '${closed}'`, size.expired, {
      id: idOf("closed", "n"),
      created_at: longAgo,
    })}
    ${logOf(closed, size.expired, idOf("closed", "n"))}`);
  server.sql("vacuum analyze");
}
