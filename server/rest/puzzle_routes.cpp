#include "server/puzzles/own_puzzles.hpp"
#include "server/puzzles/puzzles.hpp"
#include "server/rest/bodies.hpp"
#include "server/rest/routes.hpp"

namespace sixfold::server::rest {
namespace {

Result<game::Family> read_family(const Call& call) {
  TRY_ASSIGN(const auto game, call.parameter("game"));
  return read_choice<game::Family>("game", game.value_or(""));
}

Reply get_overview(const Call& call, Puzzles& puzzles) {
  constexpr int widest_offset = 14 * 60;
  CO_TRY_ASSIGN(const auto offset, read_number(call, "utc_offset", -widest_offset, widest_offset));
  co_return co_await answer(puzzles.overview(call.caller, offset.value_or(0)));
}

Reply next_puzzle(const Call& call, Puzzles& puzzles) {
  CO_TRY_ASSIGN(const auto family, read_family(call));
  CO_TRY_ASSIGN(const auto theme, call.parameter("theme"));
  co_return co_await answer_as("puzzle", puzzles.next(call.caller, family, theme));
}

Reply try_puzzle(const Call& call, Puzzles& puzzles) {
  CO_TRY_ASSIGN(const auto tried, read_body<PuzzleTry>(call));
  co_return co_await answer(puzzles.attempt(call.caller, call.path.at("puzzle"), tried));
}

Reply search_a_game(const Call& call, OwnPuzzles& own) {
  CO_TRY_ASSIGN(const auto family, read_family(call));
  co_return co_await answer(own.search_a_game(call.caller, family));
}

}  // namespace

void add_puzzle_routes(Router& router, Puzzles& puzzles, OwnPuzzles& own) {
  router.add("GET /api/v1/puzzles", Access::session, get_overview, puzzles);
  router.add("GET /api/v1/puzzles/themes", Access::open,
             [&](const Call& /*call*/) { return answer_as("themes", puzzles.themes()); });
  router.add("GET /api/v1/puzzles/next", Access::play, next_puzzle, puzzles);
  router.add("POST /api/v1/puzzles/search", Access::play, search_a_game, own);
  router.add("GET /api/v1/puzzles/{puzzle}", Access::anyone, [&](const Call& call) {
    return answer(puzzles.one(call.caller, call.path.at("puzzle")));
  });
  router.add("POST /api/v1/puzzles/{puzzle}/attempt", Access::play, try_puzzle, puzzles);
}

}  // namespace sixfold::server::rest
