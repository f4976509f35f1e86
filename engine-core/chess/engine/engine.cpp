#include "engine-core/chess/engine/engine.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/chess/engine/classical.hpp"
#include "engine-core/chess/engine/endgame.hpp"
#include "engine-core/chess/engine/iterative_deepening.hpp"
#include "engine-core/chess/engine/network_evaluation.hpp"
#include "engine-core/chess/engine/shallow_search.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/openings/book.hpp"
#include "engine-core/chess/tablebases/tablebases.hpp"

namespace sixfold::chess {
namespace {

constexpr int low_level_hash_mb = 1;

std::shared_ptr<const eval::ChessNetwork> network_of(const EngineOptions& options) {
  return options.network ? options.network : eval::ChessNetwork::built_in();
}

Skill skill_for(const EngineOptions& options, int level, std::uint64_t seed) {
  return options.strength.on ? Skill::at_elo(options.strength.elo, seed) : Skill::of(level);
}

bool uses_network(const EngineOptions& options, const Skill& skill) {
  return !skill.classical && options.evaluation == Evaluation::network;
}

/// What searches learn and pass on: the transposition table, and each thread's histories.
struct SearchTables {
  SearchTables(int hash_mb, int threads) : table(hash_mb), workers(threads) { renew_workers(); }

  void renew_workers() {
    for (auto& worker : workers) worker = std::make_unique<Worker>();
  }

  TranspositionTable table;
  std::vector<std::unique_ptr<Worker>> workers;
};

EngineOptions within_limits(EngineOptions options) {
  options.hash_mb = std::clamp(options.hash_mb, 1, EngineOptions::max_hash_mb);
  options.threads = std::clamp(options.threads, 1, EngineOptions::max_threads);
  options.move_overhead_ms = std::max(options.move_overhead_ms, 0);
#ifdef __EMSCRIPTEN__
  options.threads = 1;
#endif
  return options;
}

/// Whether what was learned under the one set of options holds under the other.
bool share_tables(const EngineOptions& a, const EngineOptions& b) {
  return a.hash_mb == b.hash_mb && a.threads == b.threads && a.evaluation == b.evaluation &&
         a.network == b.network && a.switches == b.switches && a.tablebases == b.tablebases;
}

/// Keeps the moves that pass the test, unless none does. Returns whether any did.
bool narrow(std::vector<Candidate>& moves, const auto& passes) {
  if (std::ranges::none_of(moves, passes)) return false;
  std::erase_if(moves, [&passes](const Candidate& move) { return !passes(move); });
  return true;
}

bool narrow_to(std::vector<Candidate>& moves, const std::vector<Move>& allowed) {
  return narrow(moves, [&allowed](const Candidate& move) {
    return std::ranges::find(allowed, move.move) != allowed.end();
  });
}

/// The first move stays first, as it may be what the table remembers of a deeper search.
void rank(std::vector<Candidate>& moves, const Position& position,
          eval::ChessEvaluator& evaluator) {
  const auto scored = std::move(shallow_search({&position, 1}, evaluator).front().moves);
  std::ranges::sort(std::span(moves).subspan(1), {}, [&scored](const Candidate& move) {
    return std::ranges::find(scored, move.move, &ShallowResult::ScoredMove::move);
  });
}

int score_of(Wdl result) {
  if (result == Wdl::win) return max_score + 1;
  return result == Wdl::loss ? -max_score - 1 : 0;
}

std::optional<SearchResult> from_book(const Book& book, const Position& position,
                                      std::uint64_t seed) {
  const auto move = book.pick(position, seed);
  if (!move) return std::nullopt;
  return SearchResult{.lines = {{.actions = {to_uci(*move, position.variant())}}},
                      .source = SearchSource::book};
}

}  // namespace

struct Engine::State {
  EngineOptions options;
  SearchTables tables{options.hash_mb, options.threads};
};

Engine::Engine(const EngineOptions& options)
    : state_(std::make_unique<State>(within_limits(options))) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

void Engine::configure(const EngineOptions& options) {
  EngineOptions wanted = within_limits(options);
  if (share_tables(wanted, state_->options)) {
    state_->options = std::move(wanted);
    return;
  }
  // The old table goes first, as there may be no room for both.
  state_ = std::make_unique<State>(EngineOptions{.hash_mb = 1});
  state_ = std::make_unique<State>(std::move(wanted));
}

void Engine::new_game() {
  state_->tables.table.clear();
  state_->tables.renew_workers();
}

int Engine::hash_full() const { return state_->tables.table.hash_full(); }

SearchResult Engine::search(const History& history, const SearchLimits& limits,
                            const SearchOptions& search_options) {
  const EngineOptions& options = state_->options;
  const Position& position = history.current();
  TimeManager time(limits, options.move_overhead_ms, search_options.pondering);
  const Skill skill = skill_for(options, limits.level, limits.seed ^ position.hash()).in(position);
  // Several lines, a choice of moves or a mate are asked for to analyse, not to play.
  const bool playing = limits.top <= 1 && search_options.only_moves.empty() && !search_options.mate;
  if (playing && options.book && game_ply(position) < skill.book_plies) {
    if (auto result = from_book(*options.book, position, limits.seed)) return std::move(*result);
  }

  // A lower level neither profits from what the top level has learned, nor spoils it.
  std::optional<SearchTables> own_tables;
  if (!skill.is_full()) own_tables.emplace(low_level_hash_mb, 1);
  SearchTables& tables = own_tables ? *own_tables : state_->tables;
  tables.table.start_search();
  SharedState shared{.game = history,
                     .table = tables.table,
                     .switches = options.switches,
                     .network = uses_network(options, skill) ? network_of(options) : nullptr,
                     .skill = skill,
                     .seed = limits.seed ^ position.hash(),
                     .tablebases = own_tables ? nullptr : options.tablebases.get(),
                     .on_evaluation = search_options.on_evaluation};
  SearchRequest request{.shared = shared, .limits = limits, .mate = search_options.mate};

  std::vector<Candidate> moves = tables.workers.front()->root_moves(shared);
  narrow_to(moves, search_options.only_moves);
  if (playing && !position.in_check()) {
    const Move previous = history.moves().empty() ? Move::null() : history.moves().back();
    narrow(moves, [&](const Candidate& move) {
      return !skill.overlooks(position.turn(), move, previous, shared.seed);
    });
  }
  if (shared.tablebases != nullptr) {
    const auto proven = shared.tablebases->best_moves(history);
    if (proven && narrow_to(moves, proven->moves)) {
      request.proven_score = score_of(proven->wdl);
      shared.tablebases = nullptr;  // Among moves that all win, the search is to find the mate.
    }
  }
  if (search_options.evaluator != nullptr && !own_tables)
    rank(moves, position, *search_options.evaluator);
  for (const Candidate& move : moves) {
    const int variety =
        playing ? variety_bias(options.variety, position, move.move, limits.seed) : 0;
    request.moves.push_back({move, variety + skill.bias(position, move.move, limits.seed)});
  }
  return iterative_deepening(request, tables.workers, time);
}

bool uses_network(const EngineOptions& options, int level) {
  return uses_network(options, Skill::of(options.strength.on ? max_level : level));
}

Opinions opinions(const Position& position, const EngineOptions& options) {
  AccumulatorStack network(network_of(options), 0);
  return {.classical = scale_for_endgame(position, classical_score(position, options.switches)),
          .network = network_evaluation(position, network.score(position))};
}

Opinions opinions(const Position& position, eval::ChessEvaluator& evaluator) {
  const eval::ChessBoard board = network_board(position);
  std::int32_t score = 0;
  evaluator.evaluate({&board, 1}, {&score, 1});
  return {.classical = scale_for_endgame(position, classical_score(position, {})),
          .network = network_evaluation(position, score)};
}

}  // namespace sixfold::chess
