#include "engine-core/chess/engine/engine.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/chess/engine/classical.hpp"
#include "engine-core/chess/engine/deepening.hpp"
#include "engine-core/chess/engine/endings.hpp"
#include "engine-core/chess/engine/glance.hpp"
#include "engine-core/chess/engine/large_leads.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/openings/book.hpp"
#include "engine-core/chess/tablebases/tablebases.hpp"

namespace sixfold::chess {
namespace {

constexpr int low_level_hash_mb = 1;

std::shared_ptr<const eval::ChessNetwork> network_of(const EngineOptions& options) {
  return options.network ? options.network : eval::ChessNetwork::built_in();
}

/// What searches learn and pass on: the table, and each thread's experience.
struct Memory {
  Memory(const EngineOptions& options, int hash_mb, int threads) : table(hash_mb), trees(threads) {
    renew_trees(options);
  }

  void renew_trees(const EngineOptions& options) {
    for (auto& tree : trees) tree = std::make_unique<Tree>(network_of(options));
  }

  Table table;
  std::vector<std::unique_ptr<Tree>> trees;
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
bool share_memory(const EngineOptions& a, const EngineOptions& b) {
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
  const auto judged = std::move(glance({&position, 1}, evaluator).front().moves);
  std::ranges::sort(std::span(moves).subspan(1), {}, [&judged](const Candidate& move) {
    return std::ranges::find(judged, move.move, &Glance::Judged::move);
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
  Memory memory{options, options.hash_mb, options.threads};
};

Engine::Engine(const EngineOptions& options)
    : state_(std::make_unique<State>(within_limits(options))) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

void Engine::configure(const EngineOptions& options) {
  EngineOptions wanted = within_limits(options);
  if (share_memory(wanted, state_->options)) {
    state_->options = std::move(wanted);
    return;
  }
  // The old table goes first, as there may be no room for both.
  state_ = std::make_unique<State>(EngineOptions{.hash_mb = 1});
  state_ = std::make_unique<State>(std::move(wanted));
}

void Engine::new_game() {
  state_->memory.table.clear();
  state_->memory.renew_trees(state_->options);
}

int Engine::hash_full() const { return state_->memory.table.fullness(); }

SearchResult Engine::search(const History& history, const SearchLimits& limits,
                            const Directions& directions) {
  const EngineOptions& options = state_->options;
  const Position& position = history.current();
  TimePlan time(limits, options.move_overhead_ms, directions.pondering);
  const Skill skill = Skill::of(limits.level, position);
  // Several lines, a choice of moves or a mate are asked for to analyse, not to play.
  const bool playing = limits.top <= 1 && directions.only_moves.empty() && !directions.mate;
  if (playing && options.book && game_ply(position) < skill.book_plies) {
    if (auto result = from_book(*options.book, position, limits.seed)) return std::move(*result);
  }

  // A lower level neither profits from what the top level has learned, nor spoils it.
  std::optional<Memory> own_memory;
  if (limits.level < max_level) own_memory.emplace(options, low_level_hash_mb, 1);
  Memory& memory = own_memory ? *own_memory : state_->memory;
  memory.table.start_search();
  Task task{.game = history,
            .table = memory.table,
            .switches = options.switches,
            .classical = skill.classical || options.evaluation == Evaluation::classical,
            .skill = skill,
            .seed = limits.seed ^ position.hash(),
            .tablebases = own_memory ? nullptr : options.tablebases.get()};
  Assignment assignment{.task = task, .limits = limits, .mate = directions.mate};

  std::vector<Candidate> moves = memory.trees.front()->root_moves(task);
  narrow_to(moves, directions.only_moves);
  if (playing && !position.in_check()) {
    const Move previous = history.moves().empty() ? Move::null() : history.moves().back();
    narrow(moves, [&](const Candidate& move) {
      return !skill.overlooks(position.turn(), move, previous, task.seed);
    });
  }
  if (task.tablebases != nullptr) {
    const auto proven = task.tablebases->best_moves(history);
    if (proven && narrow_to(moves, proven->moves)) {
      assignment.proven_score = score_of(proven->wdl);
      task.tablebases = nullptr;  // Among moves that all win, the search is to find the mate.
    }
  }
  if (directions.evaluator != nullptr && !own_memory) rank(moves, position, *directions.evaluator);
  for (const Candidate& move : moves) {
    const int variety =
        playing ? variety_bias(options.variety, position, move.move, limits.seed) : 0;
    assignment.moves.push_back({move, variety + skill.bias(position, move.move, limits.seed)});
  }
  return deepen(assignment, memory.trees, time);
}

Opinions opinions(const Position& position, const EngineOptions& options) {
  NetworkStack network(network_of(options), 0);
  return {.classical = tempered(position, classical_score(position, options.switches)),
          .network = network_evaluation(position, network.score(position))};
}

Opinions opinions(const Position& position, eval::ChessEvaluator& evaluator) {
  const eval::ChessBoard board = network_board(position);
  std::int32_t score = 0;
  evaluator.evaluate({&board, 1}, {&score, 1});
  return {.classical = tempered(position, classical_score(position, {})),
          .network = network_evaluation(position, score)};
}

}  // namespace sixfold::chess
