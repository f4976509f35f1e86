#include <algorithm>
#include <format>

#include "engine-core/base/text.hpp"
#include "server/ratings/players.hpp"
#include "server/ratings/results.hpp"
#include "server/rest/bodies.hpp"
#include "server/rest/routes.hpp"
#include "server/seats/reviews.hpp"
#include "server/tables/game_records.hpp"
#include "server/tables/offered_rules.hpp"

namespace sixfold::server::rest {
namespace {

/// What is no number gives 0, which the use case refuses.
Result<int> read_limit(const Call& call) {
  TRY_ASSIGN(const auto text, call.parameter("limit"));
  return text ? parse_int(*text).value_or(0) : usual_page_size;
}

/// The id of the rules asked for. Rules that are no longer offered still have games under theirs.
Result<std::optional<std::string>> read_rules(const Call& call, OfferedRules& offered) {
  TRY_ASSIGN(auto wanted, call.parameter("rules"));
  if (!wanted) return wanted;
  const auto rules = find_offered(offered, *wanted);
  return rules ? rules->id : wanted;
}

Result<void> read_filters(const Call& call, HistoryQuery& query) {
  constexpr Time latest = 100'000'000'000'000;
  TRY_ASSIGN(query.rival, call.parameter("rival"));
  TRY_ASSIGN(query.ai_level, read_number(call, "ai", 0, max_level));
  TRY_ASSIGN(query.since, read_number<Time>(call, "since", 0, latest));
  TRY_ASSIGN(query.until, read_number<Time>(call, "until", 0, latest));
  TRY_ASSIGN(const auto outcome, call.parameter("result"));
  if (!outcome) return {};
  TRY_ASSIGN(query.outcome, read_choice<GameOutcome>("result", *outcome));
  return {};
}

Result<HistoryQuery> read_history_query(const Call& call, OfferedRules& offered) {
  constexpr std::size_t max_cursor_digits = 18;  // Fits a bigint.
  HistoryQuery query{.player = call.path.at("player")};
  TRY_ASSIGN(query.limit, read_limit(call));
  TRY_ASSIGN(query.rules, read_rules(call, offered));
  TRY(read_filters(call, query));
  TRY_ASSIGN(const auto before, call.parameter("before"));
  if (!before) return query;
  if (before->empty() || before->size() > max_cursor_digits ||
      before->find_first_not_of("0123456789") != std::string::npos) {
    return refuse(ErrorCode::malformed_message, "before must be the \"next\" of a page");
  }
  query.before = std::stoll(*before);
  return query;
}

/// The link to the next page: this query with another cursor.
std::string link_to(const Call& call, const std::string& cursor) {
  const auto is_safe = [](unsigned char c) { return c > ' ' && c < '~' && c != '>'; };
  std::string query = "?before=" + cursor;
  for (const std::string_view pair : split(call.request.query, '&')) {
    const bool kept = !pair.empty() && !pair.starts_with("before=");
    if (kept && std::ranges::all_of(pair, is_safe)) query.append("&").append(pair);
  }
  return "<" + query + ">; rel=\"next\"";
}

Reply list_games(const Call& call, Results& results, OfferedRules& offered) {
  CO_TRY_ASSIGN(const auto query, read_history_query(call, offered));
  co_return co_await answer(results.history(call.caller, query));
}

Reply export_games(const Call& call, Results& results, GameRecords& records,
                   OfferedRules& offered) {
  CO_TRY_ASSIGN(const auto query, read_history_query(call, offered));
  CO_TRY_ASSIGN(const GamePage page, co_await results.history(call.caller, query));
  std::vector<TableId> chess_games;
  for (const GameResult& result : page.games) {
    const auto rules = game::find_rules(result.rules);
    if (rules && rules->family == game::Family::chess) chess_games.push_back(result.table);
  }
  CO_TRY_ASSIGN(std::string text, co_await records.pgn_of_games(call.caller, chess_games));
  net::Response response = response_of(pgn_type, std::move(text));
  if (page.next) response.headers.emplace_back("Link", link_to(call, *page.next));
  co_return as_download(std::move(response), "games.pgn");
}

Reply list_leaderboards(const Call& call, Players& players, OfferedRules& offered) {
  LeaderboardQuery query;
  CO_TRY_ASSIGN(query.rules, read_rules(call, offered));
  CO_TRY_ASSIGN(query.speed, call.parameter("speed"));
  CO_TRY_ASSIGN(query.limit, read_limit(call));
  co_return co_await answer_as("leaderboards", players.leaderboards(call.caller, query));
}

// An id that a stored table has is the server's own text, so it may name a file.
Reply get_game_file(const Call& call, GameRecords& records) {
  const TableId id = call.path.at("table");
  CO_TRY_ASSIGN(std::string text, co_await records.game_file(call.caller, id));
  co_return as_download(json_response(std::move(text)), id + ".json");
}

Reply get_game_pgn(const Call& call, GameRecords& records) {
  const TableId id = call.path.at("table");
  CO_TRY_ASSIGN(std::string text, co_await records.pgn(call.caller, id));
  co_return as_download(response_of(pgn_type, std::move(text)), id + ".pgn");
}

Reply get_review(const Call& call, Reviews& reviews) {
  CO_TRY_ASSIGN(const auto seconds, read_number(call, "wait", 0, Reviews::longest_wait_seconds));
  const Millis wait = seconds.value_or(Reviews::longest_wait_seconds) * 1000;
  CO_TRY_ASSIGN(ReviewAnswer found, co_await reviews.ask(call.caller, call.path.at("table"), wait));
  if (auto* text = std::get_if<std::string>(&found)) co_return json_response(std::move(*text));
  const auto& progress = std::get<ReviewProgress>(found);
  if (seconds) co_return reply_with(to_json(progress), 202);
  // A caller that has not asked for progress would take any success for the review.
  co_return refuse(ErrorCode::unavailable,
                   std::format("the review has reached position {} of {}: ask again", progress.done,
                               progress.total));
}

}  // namespace

void add_game_routes(Router& router, Players& players, Results& results, GameRecords& records,
                     Reviews& reviews, OfferedRules& rules) {
  router.add("GET /api/v1/players/{player}", Access::open,
             [&](const Call& call) { return answer(players.profile(call.path.at("player"))); });
  router.add("GET /api/v1/players/{player}/games", Access::anyone, list_games, results, rules);
  router.add("GET /api/v1/players/{player}/games.pgn", Access::anyone, export_games, results,
             records, rules);
  router.add("GET /api/v1/leaderboards", Access::open, list_leaderboards, players, rules);
  router.add("GET /api/v1/tables/{table}/result", Access::open,
             [&](const Call& call) { return answer(results.of_table(call.path.at("table"))); });
  router.add("GET /api/v1/tables/{table}/game.json", Access::open, get_game_file, records);
  router.add("GET /api/v1/tables/{table}/game.pgn", Access::open, get_game_pgn, records);
  router.add("GET /api/v1/tables/{table}/review", Access::open, get_review, reviews);
  router.add("GET /game/export/{table}", Access::open, get_game_pgn, records);
}

}  // namespace sixfold::server::rest
