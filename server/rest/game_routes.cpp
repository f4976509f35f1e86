#include <algorithm>
#include <array>

#include "engine-core/base/text.hpp"
#include "engine-core/game/chess_game.hpp"
#include "engine-core/game/records/game_file.hpp"
#include "server/accounts/accounts_sql.hpp"
#include "server/http/call.hpp"
#include "server/ratings/results.hpp"
#include "server/seats/reviews.hpp"
#include "server/tables/offered_rules.hpp"
#include "server/tables/table_record.hpp"

namespace sixfold::server {
namespace {

constexpr int default_limit = 20;
constexpr int max_limit = 100;
constexpr std::size_t max_cursor_digits = 18;  ///< Fits a bigint.
constexpr const char* pgn_type = "application/x-chess-pgn";

std::size_t limit_of(const Call& call) {
  const auto text = call.query("limit");
  const int limit = text ? parse_int(*text).value_or(0) : default_limit;
  if (limit < 1 || limit > max_limit) {
    throw MalformedMessage("limit must be a whole number from 1 to " + std::to_string(max_limit));
  }
  return limit;
}

/// The id of the rules asked for. Rules that are no longer offered still have games under theirs.
std::optional<std::string> rules_of(const Call& call) {
  return call.query("rules").transform([&](const std::string& wanted) {
    const auto rules = find_offered(call.backend.services.rules, wanted);
    return rules ? rules->id : wanted;
  });
}

void count_download(const Call& call) {
  spend(call.backend.rates.downloads_by_address, call.request.address, "downloads");
}

asio::awaitable<std::string> player_id(Call& call) {
  co_return found(co_await ask(call.backend.accounts, sql::find_player, call.path.at("player")),
                  "player");
}

Reply get_profile(Call& call) {
  const std::string id = co_await player_id(call);
  co_return json_response(
      found(co_await ask(call.backend.ledger.reader(), sql::profile, id), "player"));
}

struct Page {
  std::vector<sql::PastGame> games;
  std::optional<std::string> next;
};

asio::awaitable<Page> page_of_games(Call& call) {
  const std::size_t limit = limit_of(call);
  // One more than the page holds tells whether another page follows.
  sql::HistoryQuery query{
      .rules = rules_of(call), .before = call.query("before"), .limit = limit + 1};
  if (query.before && (query.before->empty() || query.before->size() > max_cursor_digits ||
                       query.before->find_first_not_of("0123456789") != std::string::npos)) {
    throw MalformedMessage("before must be the \"next\" of a page");
  }
  if (call.session && call.session->scopes.read) query.viewer_id = call.account().id;
  query.account_id = co_await player_id(call);

  Page page;
  page.games = co_await ask(call.backend.ledger.reader(), sql::history, query);
  if (page.games.size() > limit) {
    page.games.pop_back();
    page.next = page.games.back().cursor;
  }
  co_return page;
}

Reply list_games(Call& call) {
  const Page page = co_await page_of_games(call);
  const std::string next = page.next ? '"' + *page.next + '"' : "null";
  co_return json_response(R"({"games":)" + sql::results_of(page.games) + R"(,"next":)" + next +
                          "}");
}

std::string pgn_of_table(Database& database, const TableId& table) {
  return table_pgn(sql::replay(database, table).value());
}

/// The link to the next page: this query with another cursor.
std::string link_to(const Call& call, const std::string& cursor) {
  const auto is_safe = [](unsigned char c) { return c > ' ' && c < '~' && c != '>'; };
  std::string query = "?before=" + cursor;
  for (const std::string_view pair : split(call.request.query, '&')) {
    const bool kept = pair.starts_with("limit=") || pair.starts_with("rules=");
    if (kept && std::ranges::all_of(pair, is_safe)) query.append("&").append(pair);
  }
  return "<" + query + ">; rel=\"next\"";
}

Reply export_games(Call& call) {
  count_download(call);
  const Page page = co_await page_of_games(call);
  std::string text;
  // A game at a time, so that other people's downloads come in between.
  for (const sql::PastGame& past : page.games) {
    const auto rules = game::find_rules(past.rules);
    if (!rules || rules->family != game::Family::chess) continue;
    text += co_await ask(call.backend.downloads, pgn_of_table, past.table);
  }
  net::Response response = response_of(pgn_type, std::move(text));
  if (page.next) response.headers.emplace_back("Link", link_to(call, *page.next));
  co_return as_download(std::move(response), "games.pgn");
}

Reply list_leaderboards(Call& call) {
  const auto rules = rules_of(call);
  const auto speed = call.query("speed");
  const std::size_t limit = limit_of(call);
  // Up to date, but off the ledger's thread: anyone may ask, and the query reads every rating.
  count_download(call);
  co_await asked<void>(std::bind_front(&Ledger::catch_up, &call.backend.ledger));
  co_return json_response(
      "leaderboards", co_await ask(call.backend.downloads, sql::leaderboards, rules, speed, limit));
}

Reply get_result(Call& call) {
  Ledger& ledger = call.backend.ledger;
  auto result = co_await ask(ledger.reader(), sql::result, call.path.at("table"));
  if (!result) {
    // The table may have finished on another node, which has yet to settle it.
    co_await asked<void>(std::bind_front(&Ledger::catch_up, &ledger));
    result = co_await ask(ledger.reader(), sql::result, call.path.at("table"));
  }
  co_return json_response(found(std::move(result), "finished table"));
}

/// From the stored events, which are all that anyone has been told, and off the loop.
asio::awaitable<Table> replayed_table(Call& call) {
  count_download(call);
  co_return found(co_await ask(call.backend.downloads, sql::replay, call.path.at("table")),
                  "table");
}

Reply get_game_file(Call& call) {
  const Table table = co_await replayed_table(call);
  co_return as_download(json_response(records::write_game(table.game())), table.id() + ".json");
}

Reply get_game_pgn(Call& call) {
  const Table table = co_await replayed_table(call);
  if (table.game().setup().rules.family != game::Family::chess) {
    throw ApiError(ApiCode::not_found, "only chess games have PGN: ask for game.json");
  }
  co_return as_download(response_of(pgn_type, table_pgn(table)), table.id() + ".pgn");
}

Reply get_review(Call& call) {
  const Table table = co_await replayed_table(call);
  if (table.game().setup().rules.family != game::Family::chess) {
    throw ApiError(ApiCode::not_found, "only chess games have a review");
  }
  if (table.live()) throw ApiError(ApiCode::still_playing, "a game is reviewed once it is over");
  const auto review = [&](Completion<std::string> done) {
    call.backend.services.reviews.ask(game::chess_history(table.game()), std::move(done));
  };
  co_return json_response(co_await asked<std::string>(review));
}

constexpr auto game_route_list = std::to_array<Route>({
    {"GET", "/api/v1/players/{player}", Access::open, get_profile},
    {"GET", "/api/v1/players/{player}/games", Access::anyone, list_games},
    {"GET", "/api/v1/players/{player}/games.pgn", Access::anyone, export_games},
    {"GET", "/api/v1/leaderboards", Access::open, list_leaderboards},
    {"GET", "/api/v1/tables/{table}/result", Access::open, get_result},
    {"GET", "/api/v1/tables/{table}/game.json", Access::open, get_game_file},
    {"GET", "/api/v1/tables/{table}/game.pgn", Access::open, get_game_pgn},
    {"GET", "/api/v1/tables/{table}/review", Access::open, get_review},
    {"GET", "/game/export/{table}", Access::open, get_game_pgn},
});

}  // namespace

std::span<const Route> game_routes() { return game_route_list; }

}  // namespace sixfold::server
