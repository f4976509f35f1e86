#include "engine-core/chess/engine/iterative_deepening.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

#include "engine-core/chess/engine/mate_prover.hpp"
#include "engine-core/chess/notation.hpp"

namespace sixfold::chess {
namespace {

/// However short the time, the first depth gets this many nodes, so that the move is sensible.
constexpr std::uint64_t nodes_for_first_depth = 20'000;

/// Reductions can hide a quicker mate, until the depth is this many plies beyond twice its length.
constexpr int mate_proof_margin = 4;

/// A forced move on a clock is searched this deep, for a score and a move to ponder on.
constexpr int forced_move_depth = 4;

/// Mates in one, two and three are looked for exactly once the search has had this many nodes, of
/// which the proof costs a few hundredths.
constexpr std::array<std::uint64_t, 3> nodes_before_proof{0, 30'000, 1'000'000};

/// Even when asked for, a longer mate is left to the search: each move makes a proof 50 times
/// dearer.
constexpr int longest_proof = 4;

class IterativeDeepening {
 public:
  IterativeDeepening(const SearchRequest& request, std::span<const std::unique_ptr<Worker>> workers,
                     TimeManager& time)
      : request_(request),
        limits_(request.limits),
        workers_(workers),
        time_(time),
        lines_(std::min<std::size_t>(std::max(limits_.top, 1), request.moves.size())),
        last_depth_(std::clamp(limits_.depth.value_or(request.shared.skill.depth), 1,
                               request.shared.skill.depth)),
        root_(*workers.front(), request.moves, lines_) {}

  SearchResult run() {
    workers_.front()->start(request_.shared, [this] { return must_stop(); });
    {
      const auto helpers = start_helpers();
      iterate();
    }
    return result();
  }

 private:
#ifdef __EMSCRIPTEN__
  static std::vector<int> start_helpers() { return {}; }
#else
  /// They stop when their threads are destroyed.
  std::vector<std::jthread> start_helpers() {
    std::vector<std::jthread> threads(workers_.size() - 1);
    for (std::size_t index = 1; index < workers_.size(); ++index) {
      Worker& worker = *workers_[index];
      worker.start(request_.shared, [this] { return finished_.load(); });
      threads[index - 1] = std::jthread([this, &worker, index](const std::stop_token& stop) {
        const std::stop_callback finish(stop, [this] { finished_ = true; });
        Root root(worker, request_.moves, lines_);
        int depth = 1 + static_cast<int>(index % 2);
        while (depth <= request_.shared.skill.depth && root.deepen(depth)) ++depth;
      });
    }
    return threads;
  }
#endif

  void iterate() {
    Move best_move = Move::null();
    Stability signals;
    int recent_score = 0;
    while (root_.deepen(depth_ + 1)) {
      ++depth_;
      prove_mates();
      if (limits_.on_progress) limits_.on_progress(result());
      if (depth_ == last_depth_ || settled()) return;

      const RootMove& best = root_.best().front();
      signals.stable_depths = best.candidate.move == best_move ? signals.stable_depths + 1 : 0;
      signals.effort_percent = static_cast<int>(100 * best.nodes / own_nodes());
      signals.score_drop = depth_ == 1 ? 0 : recent_score - best.score;
      recent_score = depth_ == 1 ? best.score : (recent_score + best.score) / 2;
      best_move = best.candidate.move;
      if (time_.past_soft_limit(signals) || must_stop()) break;
    }
    timed_out_ = true;
  }

  /// A search that is asked for a depth or a mate proves all that is within its reach.
  void prove_mates() {
    if (!request_.shared.skill.is_full()) return;
    const int longest =
        std::min<int>(request_.mate.value_or(nodes_before_proof.size()), longest_proof);
    while (!proof_ && mates_tried_ < longest && 2 * mates_tried_ < depth_) {
      const bool asked = limits_.depth || request_.mate;
      if (!asked && own_nodes() < nodes_before_proof[mates_tried_] && !mate_found()) return;
      std::vector<Move> moves(request_.moves.size());
      std::ranges::transform(request_.moves, moves.begin(),
                             [](const RootMove& move) { return move.candidate.move; });
      const auto line = prover_.prove(moves, ++mates_tried_);
      if (line.empty()) continue;
      proof_ = {.candidate = {.move = line.front()},
                .score = score_of_mate(mates_tried_),
                .pv = {line.begin() + 1, line.end()}};
    }
  }

  [[nodiscard]] bool mate_found() const { return root_.best().front().score > tablebase_win; }

  /// Whether looking further cannot change the choice.
  [[nodiscard]] bool settled() const {
    if (proof_ && lines_ == 1 && (request_.mate || !limits_.depth)) return true;
    const auto mate = mate_in_moves(root_.best().front().score);
    if (mate && request_.mate) return *mate > 0 && *mate <= *request_.mate;
    if (limits_.depth) return false;
    if (limits_.clock && request_.moves.size() == 1 && depth_ >= forced_move_depth) return true;
    return std::ranges::all_of(root_.best(), [this](const RootMove& move) {
      return 2 * (mate_score - std::abs(move.score)) + mate_proof_margin <= depth_;
    });
  }

  bool must_stop() {
    if (depth_ == 0 && own_nodes() < nodes_for_first_depth) return false;
    return (limits_.cancel != nullptr && *limits_.cancel) || time_.past_hard_limit() ||
           (limits_.nodes && total(&Worker::Counts::nodes) >= *limits_.nodes);
  }

  [[nodiscard]] std::uint64_t own_nodes() const { return workers_.front()->counts().nodes; }

  [[nodiscard]] std::uint64_t total(std::atomic<std::uint64_t> Worker::Counts::* count) const {
    std::uint64_t sum = 0;
    for (const auto& worker : workers_)
      sum += (worker->counts().*count).load(std::memory_order_relaxed);
    return sum;
  }

  [[nodiscard]] SearchLine line_of(const RootMove& move) const {
    int score = move.score == -infinity ? 0 : move.score;
    // A low level believes its noise. Variety is only a preference.
    if (!is_certain(score) && request_.shared.skill.noise == 0) score -= move.bias;
    if (request_.proven_score && (!mate_in_moves(score) || *request_.proven_score == 0)) {
      score = *request_.proven_score;
    }
    const Variant variant = request_.shared.game.current().variant();
    SearchLine line{score, {to_uci(move.candidate.move, variant)}, mate_in_moves(score)};
    for (const Move step : move.pv) line.actions.push_back(to_uci(step, variant));
    return line;
  }

  [[nodiscard]] SearchResult result() const {
    const bool proven = request_.proven_score.has_value();
    SearchResult result{.depth_asked = last_depth_,
                        .depth = depth_,
                        .selective_depth = workers_.front()->selective_depth(),
                        .nodes = total(&Worker::Counts::nodes),
                        .tablebase_hits = total(&Worker::Counts::tablebase_hits) + (proven ? 1 : 0),
                        .time_ms = time_.elapsed_ms(),
                        .timed_out = timed_out_,
                        .source = proven ? SearchSource::tablebase : SearchSource::search};
    if (proof_) result.lines.push_back(line_of(*proof_));
    for (const RootMove& move : root_.best()) {
      if (result.lines.size() == lines_) break;
      if (proof_ && move.candidate.move == proof_->candidate.move) continue;
      if (move.score != -infinity || result.lines.empty()) result.lines.push_back(line_of(move));
    }
    return result;
  }

  const SearchRequest& request_;
  const SearchLimits& limits_;
  std::span<const std::unique_ptr<Worker>> workers_;
  TimeManager& time_;
  std::size_t lines_;
  int last_depth_;
  Root root_;
  MateProver prover_{request_.shared.game, [this] { return must_stop(); }};
  int mates_tried_ = 0;
  std::optional<RootMove> proof_;
  int depth_ = 0;
  bool timed_out_ = false;
  std::atomic<bool> finished_ = false;
};

}  // namespace

SearchResult iterative_deepening(const SearchRequest& request,
                                 std::span<const std::unique_ptr<Worker>> workers,
                                 TimeManager& time) {
  return IterativeDeepening(request, workers, time).run();
}

}  // namespace sixfold::chess
