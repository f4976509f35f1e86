// The engines of engine-core, as JavaScript sees them. A search blocks, so it belongs in a worker.

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "engine-core/game/ai/player.hpp"
#include "engine-core/game/analysis/report.hpp"
#include "wasm-client/setup.hpp"

namespace sixfold::wasm {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(Setup)
EMSCRIPTEN_DECLARE_VAL_TYPE(Actions)
EMSCRIPTEN_DECLARE_VAL_TYPE(Limits)
EMSCRIPTEN_DECLARE_VAL_TYPE(Options)
EMSCRIPTEN_DECLARE_VAL_TYPE(PlayerOrError)
EMSCRIPTEN_DECLARE_VAL_TYPE(OnProgress)
EMSCRIPTEN_DECLARE_VAL_TYPE(JsonOrError)

constexpr int max_lines = 256;
/// Phones refuse a module much more memory than this.
constexpr int max_hash_mb = 256;
constexpr int no_most = std::numeric_limits<int>::max();

/// Leaves `limit` as it is if the field is left out.
template <class Limit>
Result<void> read_limit(const val& limits, const char* field, int least, int most, Limit& limit) {
  const val given = limits[field];
  if (given.isUndefined()) return {};
  const double number = given.isNumber() ? given.as<double>() : least - 1.0;
  if (number < least || number > most || number != std::floor(number)) {
    return refuse(ErrorCode::invalid_setup, std::string(field) + " must be a whole number from " +
                                                std::to_string(least) + " to " +
                                                std::to_string(most));
  }
  limit = static_cast<int>(number);
  return {};
}

Result<SearchLimits> read_limits(const val& given) {
  SearchLimits limits;
  return read_limit(given, "depth", 1, chess::max_search_depth, limits.depth)
      .and_then([&] { return read_limit(given, "timeMs", 1, no_most, limits.time_ms); })
      .and_then([&] { return read_limit(given, "nodes", 1, no_most, limits.nodes); })
      .and_then([&] { return read_limit(given, "level", min_level, max_level, limits.level); })
      .and_then([&] { return read_limit(given, "lines", 1, max_lines, limits.top); })
      .and_then([&] { return read_limit(given, "seed", 0, no_most, limits.seed); })
      .transform([&] { return limits; });
}

Result<ai::Settings> read_settings(const val& given) {
  ai::Settings settings;
  chess::EngineOptions& chess = settings.chess;
  const auto on = [&](const char* field) { return !given[field].isFalse(); };
  chess.switches = {.quiescence = on("quiescence"),
                    .table = on("table"),
                    .ordering = on("ordering"),
                    .piece_squares = on("pieceSquares"),
                    .king_safety = on("kingSafety")};
  if (text_of(given, "evaluation") == "classical") {
    chess.evaluation = chess::Evaluation::classical;
    settings.cube.evaluation = cube::Evaluation::hand;
  }
  return read_limit(given, "variety", 0, chess::Variety::max_margin, chess.variety.margin)
      .and_then([&] { return read_limit(given, "hashMb", 1, max_hash_mb, chess.hash_mb); })
      .transform([&] { return settings; });
}

PlayerOrError create_player(const Options& options) {
  return PlayerOrError(value_or_error(read_settings(options).transform(
      [](const ai::Settings& settings) { return std::make_unique<ai::Player>(settings); })));
}

Result<std::string> analyse(ai::Player& player, const val& setup, const val& actions,
                            const val& given_limits, const val& on_progress) {
  const auto game = replay_game(setup, actions);
  if (!game) return std::unexpected(game.error());
  auto limits = read_limits(given_limits);
  if (!limits) return std::unexpected(limits.error());

  const auto report = [&](const SearchResult& found) {
    return analysis::report(**game, found, *chess::OpeningNames::built_in());
  };
  limits->on_progress = [&](const SearchResult& found) { on_progress(report(found)); };
  return player.search(**game, *limits).transform(report);
}

/// Searches the position after `actions`. Reports are JSON, of the protocol's type `Analysis`.
JsonOrError search(ai::Player& player, const Setup& setup, const Actions& actions,
                   const Limits& limits, const OnProgress& on_progress) {
  return JsonOrError(value_or_error(analyse(player, setup, actions, limits, on_progress)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(sixfold_engine) {
  emscripten::register_type<Setup>(setup_type);
  emscripten::register_type<Actions>("readonly string[]");
  emscripten::register_type<Limits>(
      "{depth?: number, timeMs?: number, nodes?: number, level?: number, lines?: number, "
      "seed?: number}");
  emscripten::register_type<Options>(
      "{evaluation?: 'classical' | 'network', quiescence?: boolean, table?: boolean, "
      "ordering?: boolean, pieceSquares?: boolean, kingSafety?: boolean, variety?: number, "
      "hashMb?: number}");
  emscripten::register_type<PlayerOrError>("Player | Error");
  emscripten::register_type<OnProgress>("(report: string) => void");
  emscripten::register_type<JsonOrError>("string | Error");
  emscripten::class_<ai::Player>("Player").function("search(setup, actions, limits, onProgress)",
                                                    &search);
  emscripten::function("createPlayer(options)", &create_player);
}

}  // namespace sixfold::wasm
