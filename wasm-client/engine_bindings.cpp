// The engines of engine-core, as JavaScript sees them. A search blocks, so it belongs in a worker.

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "engine-core/eval/cube_network.hpp"
#include "engine-core/game/ai/player.hpp"
#include "engine-core/game/analysis/chances.hpp"
#include "engine-core/game/analysis/report.hpp"
#include "engine-core/game/analysis/review.hpp"
#include "engine-core/game/chess_game.hpp"
#include "wasm-client/networks.hpp"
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
EMSCRIPTEN_DECLARE_VAL_TYPE(Budget)
EMSCRIPTEN_DECLARE_VAL_TYPE(ReviewOrError)
EMSCRIPTEN_DECLARE_VAL_TYPE(NetworkName)
EMSCRIPTEN_DECLARE_VAL_TYPE(Bytes)
EMSCRIPTEN_DECLARE_VAL_TYPE(NothingOrError)

constexpr int max_lines = 256;
/// Phones refuse a module much more memory than this.
constexpr int max_hash_mb = 256;
constexpr std::size_t cube_memory_mb = max_hash_mb / 2;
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
  ai::Settings settings{.cube_memory_bytes = cube_memory_mb << 20};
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

game::Family family_of(const game::Game& game) { return game.setup().rules.family; }

val network_needed(const game::Game& game) {
  return named_error("network-needed", family_of(game) == game::Family::chess ? "chess" : "cube");
}

/// Whether the game has a network, and it is not here.
bool lacks_network(const game::Game& game) {
  return !has_network(family_of(game)) &&
         (family_of(game) == game::Family::chess || analysis::uses_cube_network(game));
}

NothingOrError take_network(const NetworkName& given, const Bytes& file) {
  const auto name = given.as<std::string>();
  const auto loaded = load_network(name == "chess" ? game::Family::chess : game::Family::cube,
                                   file.as<std::string>());
  if (loaded) return NothingOrError(val::undefined());
  return NothingOrError(
      named_error("network-failed",
                  "the " + name + " AI’s network arrived damaged: " + loaded.error().message));
}

/// Searches the position after `actions`. Reports are JSON, of the protocol's type `Analysis`.
JsonOrError search(ai::Player& player, const Setup& setup, const Actions& actions,
                   const Limits& given_limits, const OnProgress& on_progress) {
  const auto game = replay_game(setup, actions);
  if (!game) return JsonOrError(to_js(game.error()));
  auto limits = read_limits(given_limits);
  if (!limits) return JsonOrError(to_js(limits.error()));
  // An analysis shows the network's opinion, whichever evaluation it searches by.
  const bool wants_opinions = family_of(**game) == game::Family::chess &&
                              limits->level == max_level && !given_limits["offline"].isTrue();
  if ((wants_opinions || player.uses_network(**game, limits->level)) &&
      !has_network(family_of(**game))) {
    return JsonOrError(network_needed(**game));
  }

  std::optional<chess::Opinions> opinions;
  if (family_of(**game) == game::Family::chess && has_network(game::Family::chess)) {
    opinions = chess::opinions(game::chess_history(**game).current());
  }
  const auto report = [&](const SearchResult& found) {
    return analysis::report(**game, found, *chess::OpeningNames::built_in(), opinions);
  };
  limits->on_progress = [&](const SearchResult& found) { on_progress(report(found)); };
  return JsonOrError(value_or_error(player.search(**game, *limits).transform(report)));
}

JsonOrError win_chances(const Setup& setup, const Actions& actions) {
  const auto game = replay_game(setup, actions);
  if (!game) return JsonOrError(to_js(game.error()));
  if (analysis::uses_cube_network(**game) && lacks_network(**game)) {
    return JsonOrError(network_needed(**game));
  }
  // In chess they are only a guide, which is not worth a download.
  const auto chess =
      lacks_network(**game) ? chess::Evaluation::classical : chess::Evaluation::network;
  return JsonOrError(val(to_json(analysis::win_chances(**game, chess))));
}

ReviewOrError start_review(const Setup& setup, const Actions& actions, const Budget& given) {
  const auto game = replay_game(setup, actions);
  if (!game) return ReviewOrError(to_js(game.error()));
  analysis::ReviewBudget budget = analysis::usual_budget(family_of(**game));
  // The network is ten times slower here, and half a minute is as long as anyone will wait.
  if (analysis::uses_cube_network(**game)) budget.game_nodes /= 2;
  const auto read = read_limit(given, "nodes", 1, no_most, budget.position_nodes);
  if (!read) return ReviewOrError(to_js(read.error()));
  if (lacks_network(**game)) return ReviewOrError(network_needed(**game));
  return ReviewOrError(val(std::make_unique<analysis::Review>(**game, budget)));
}

/// Reviews one more position, and tells whether any is left.
bool advance_review(analysis::Review& review) {
  while (const auto batch = review.advance()) {
    evaluate_simd(*eval::built_in_cube_network(), *batch);
  }
  return review.positions_left() > 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(sixfold_engine) {
  emscripten::register_type<Setup>(setup_type);
  emscripten::register_type<Actions>("readonly string[]");
  emscripten::register_type<Limits>(
      "{depth?: number, timeMs?: number, nodes?: number, level?: number, lines?: number, "
      "seed?: number, offline?: boolean}");
  emscripten::register_type<Options>(
      "{evaluation?: 'classical' | 'network', quiescence?: boolean, table?: boolean, "
      "ordering?: boolean, pieceSquares?: boolean, kingSafety?: boolean, variety?: number, "
      "hashMb?: number}");
  emscripten::register_type<PlayerOrError>("Player | Error");
  emscripten::register_type<OnProgress>("(report: string) => void");
  emscripten::register_type<JsonOrError>("string | Error");
  emscripten::register_type<Budget>("{nodes?: number}");
  emscripten::register_type<ReviewOrError>("Review | Error");
  emscripten::register_type<NetworkName>("'chess' | 'cube'");
  emscripten::register_type<Bytes>("Uint8Array");
  emscripten::register_type<NothingOrError>("undefined | Error");
  emscripten::class_<ai::Player>("Player").function("search(setup, actions, limits, onProgress)",
                                                    &search);
  emscripten::function("createPlayer(options)", &create_player);
  emscripten::class_<analysis::Review>("Review")
      .function("advance", &advance_review)
      .function("json", &analysis::Review::json);
  emscripten::function("startReview(setup, actions, budget)", &start_review);
  emscripten::function("winChances(setup, actions)", &win_chances);
  emscripten::function("loadNetwork(name, file)", &take_network);
}

}  // namespace sixfold::wasm
