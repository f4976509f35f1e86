#include "sixfold/chess/engine/search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include "sixfold/base/split_mix.hpp"
#include "sixfold/chess/engine/evaluation.hpp"
#include "sixfold/chess/engine/move_order.hpp"
#include "sixfold/chess/notation.hpp"

namespace sixfold::chess {
namespace {

constexpr int infinity = mate_score + 1;
constexpr int max_ply = MoveOrder::max_ply;
constexpr std::uint64_t nodes_between_clock_reads = 512;

/// A capture that falls this far short of alpha, even with its victim, is not tried.
constexpr int futile_capture_margin = 200;

struct Strength {
  int depth;
  int error;  ///< The most by which a move is misjudged, in hundredths of a pawn.
};

constexpr std::array<Strength, max_level> strengths{
    {{1, 300}, {1, 140}, {2, 90}, {3, 55}, {4, 30}, {5, 15}, {6, 6}, {max_search_depth, 0}}};

/// Even the lowest level looks this far against a bare king, so that it ends a game it has won.
constexpr int finishing_depth = 5;

Strength strength_for(const Position& position, int level) {
  const Strength usual = strengths[std::clamp(level, min_level, max_level) - min_level];
  if (several(position.board().sides[opponent(position.turn())])) return usual;
  return {.depth = std::max(usual.depth, finishing_depth), .error = 0};
}

/// The halfmove clock that is scored as a draw. Fifty moves only allow a claim, so a game that has
/// come that far is played on for as long as the laws let it.
int drawing_clock(const Position& root) {
  return root.halfmove_clock() + 1 < fifty_move_plies ? fifty_move_plies : seventy_five_move_plies;
}

bool is_mate(int score) { return std::abs(score) >= mate_score - max_ply; }

struct RootMove {
  std::vector<Move> line;  ///< The move, and the best play after it.
  int error = 0;
  int score = 0;
};

class Searcher {
 public:
  Searcher(const History& history, const SearchLimits& limits)
      : root_(history.current()),
        limits_(limits),
        strength_(strength_for(root_, limits.level)),
        timer_(limits) {
    for (const Position& position : history.positions()) hashes_.push_back(position.hash());
    for (const Move move : legal_moves(root_)) {
      const Position next = root_.after(move);
      const auto spread = split_mix(limits.seed, next.hash()) % (2 * strength_.error + 1);
      const int error = static_cast<int>(spread) - strength_.error;
      root_moves_.push_back({.line = {move}, .error = error, .score = error - evaluate(next)});
    }
    std::ranges::stable_sort(root_moves_, std::greater{}, &RootMove::score);
    top_ = std::min<std::size_t>(std::max(limits.top, 1), root_moves_.size());
  }

  SearchResult run() {
    SearchResult result;
    const int last_depth = std::clamp(limits_.depth.value_or(max_search_depth), 1, strength_.depth);
    while (result.depth < last_depth && !settled(result.depth) && search_root(result.depth + 1)) {
      ++result.depth;
    }
    for (const RootMove& move : std::span(root_moves_).first(top_)) {
      auto& line = result.lines.emplace_back(SearchLine{.score = move.score});
      for (const Move step : move.line) line.actions.push_back(to_uci(step, root_.variant()));
    }
    result.nodes = nodes_;
    result.time_ms = timer_.elapsed_ms();
    result.timed_out = stopped_;
    return result;
  }

 private:
  /// Whether looking further cannot change the choice.
  [[nodiscard]] bool settled(int depth) const {
    if (depth == 0) return false;
    if (root_moves_.size() == 1 && !limits_.depth) return true;
    return std::ranges::all_of(std::span(root_moves_).first(top_), [depth](const RootMove& move) {
      return mate_score - std::abs(move.score) <= depth;
    });
  }

  /// Keeps the moves searched so far in order, best first. False if time ran out. The former best
  /// moves come first, so what an unfinished pass has found after them is still an improvement.
  bool search_root(int depth) {
    std::vector<RootMove> moves = root_moves_;
    std::size_t done = 0;
    for (; done < moves.size(); ++done) {
      RootMove& move = moves[done];
      const int bar = done < top_ ? -infinity : moves[top_ - 1].score;
      const int alpha = is_mate(bar) ? bar : bar - move.error;
      const int score = score_after(root_, move.line[0], depth, 0, alpha, infinity, done < top_);
      if (stopped_) break;
      if (score <= alpha) continue;
      move.score = is_mate(score) ? score : score + move.error;
      move.line.resize(1);
      move.line.insert(move.line.end(), lines_[1].begin(), lines_[1].end());
      for (auto i = done; i > 0 && (i >= top_ || moves[i].score > moves[i - 1].score); --i) {
        std::swap(moves[i], moves[i - 1]);
      }
    }
    if (done >= top_) root_moves_ = std::move(moves);
    return !stopped_;
  }

  /// A move that is not expected to be best first gets the cheap proof that it is not.
  int score_after(const Position& position, Move move, int depth, int ply, int alpha, int beta,
                  bool expected_best) {
    const Position next = position.after(move);
    hashes_.push_back(next.hash());
    int score = 0;
    if (!expected_best) score = -alpha_beta(next, depth - 1, ply + 1, -alpha - 1, -alpha);
    if (expected_best || (score > alpha && score < beta)) {
      score = -alpha_beta(next, depth - 1, ply + 1, -beta, -alpha);
    }
    hashes_.pop_back();
    return score;
  }

  int alpha_beta(const Position& position, int depth, int ply, int alpha, int beta) {
    lines_[ply].clear();
    if (is_draw(position)) return 0;
    // A check is forcing, and so is not counted against the depth.
    const bool in_check = position.in_check();
    if (in_check) ++depth;
    if (depth <= 0 || ply >= max_ply) return quiesce(position, ply, alpha, beta);
    if (out_of_time()) return 0;

    MoveQueue queue = order_.all_moves(position, ply);
    if (queue.empty()) return in_check ? ply - mate_score : 0;
    int best = -infinity;
    while (!queue.empty()) {
      const Move move = queue.pop();
      const int score = score_after(position, move, depth, ply, alpha, beta, best == -infinity);
      if (stopped_) return 0;
      best = std::max(best, score);
      if (score <= alpha) continue;
      alpha = score;
      order_.reward(position, move, ply, depth);
      if (alpha >= beta) break;
      lines_[ply].assign(1, move);
      lines_[ply].insert(lines_[ply].end(), lines_[ply + 1].begin(), lines_[ply + 1].end());
    }
    return best;
  }

  /// Plays out captures and promotions, so that no position is judged in mid-exchange.
  int quiesce(const Position& position, int ply, int alpha, int beta) {
    if (out_of_time()) return 0;
    if (ply >= max_ply) return evaluate(position);
    const bool in_check = position.in_check();
    const MoveList moves = legal_moves(position);
    if (moves.empty()) return in_check ? ply - mate_score : 0;
    const int standing = in_check ? -infinity : evaluate(position);
    if (standing >= beta) return standing;

    int best = standing;
    MoveQueue queue = in_check ? order_.all_moves(position, ply) : promising(position, moves);
    while (!queue.empty() && best < beta) {
      const Move move = queue.pop();
      const int hope = standing + material_gain(position, move) + futile_capture_margin;
      if (!in_check && hope <= alpha) {
        best = std::max(best, hope);
        continue;
      }
      best = std::max(best, -quiesce(position.after(move), ply + 1, -beta, -std::max(alpha, best)));
    }
    return best;
  }

  /// One repetition counts: a side that wants it once can have it again.
  [[nodiscard]] bool is_draw(const Position& position) const {
    if (position.halfmove_clock() >= drawing_clock(root_)) {
      return !position.in_check() || !legal_moves(position).empty();
    }
    const auto reach = std::min<std::size_t>(position.halfmove_clock(), hashes_.size() - 1);
    for (std::size_t back = 4; back <= reach; back += 2) {
      if (hashes_[hashes_.size() - 1 - back] == position.hash()) return true;
    }
    return !position.has_mating_material(white) && !position.has_mating_material(black);
  }

  bool out_of_time() {
    if (nodes_++ % nodes_between_clock_reads == 0) stopped_ = timer_.expired();
    return stopped_;
  }

  Position root_;
  SearchLimits limits_;
  Strength strength_;
  SearchTimer timer_;
  MoveOrder order_;
  std::vector<RootMove> root_moves_;
  std::size_t top_ = 1;
  std::vector<std::uint64_t> hashes_;  ///< Of the game and then the line, up to the current node.
  std::array<std::vector<Move>, max_ply + 1> lines_;  ///< The best play found from each ply.
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

}  // namespace

SearchResult search(const History& history, const SearchLimits& limits) {
  return Searcher(history, limits).run();
}

}  // namespace sixfold::chess
