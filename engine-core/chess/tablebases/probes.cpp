#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/tablebases/fathom.hpp"
#include "engine-core/chess/tablebases/tablebases.hpp"

namespace sixfold::chess {
namespace {

/// How often the game has been in this position.
int visits(const History& game, const Position& position) {
  const auto past = game.positions();
  const auto reach = std::min<std::size_t>(position.halfmove_clock(), past.size());
  return static_cast<int>(std::ranges::count(past.last(reach), position.hash(), &Position::hash));
}

bool can_repeat_thrice(const History& game, const Position& position) {
  return std::ranges::any_of(legal_moves(position),
                             [&](Move move) { return visits(game, position.after(move)) >= 2; });
}

Wdl under_clock(int dtz, int halfmove_clock) {
  if (dtz == 0) return Wdl::draw;
  // A move that resets the clock or mates is in time whatever the clock says.
  const bool in_time = std::abs(dtz) == 1 || std::abs(dtz) + halfmove_clock <= fifty_move_plies;
  if (dtz > 0) return in_time ? Wdl::win : Wdl::cursed_win;
  return in_time ? Wdl::loss : Wdl::blessed_loss;
}

struct Verdict {
  Move move;
  Wdl wdl;
  int dtz;
  bool mates = false;
  bool repeats = false;

  /// Higher is better: the quickest win, and the slowest loss.
  [[nodiscard]] auto rank() const { return std::tuple{wdl, -dtz, mates, dtz > 0 && !repeats}; }
};

Verdict judge(const History& game, Move move, int dtz) {
  const Position next = game.current().after(move);
  const int seen = visits(game, next);
  if (seen >= 2 || (dtz > 0 && can_repeat_thrice(game, next))) return {move, Wdl::draw, 0};
  return {.move = move,
          .wdl = under_clock(dtz, game.current().halfmove_clock()),
          .dtz = dtz,
          .mates = next.in_check() && legal_moves(next).empty(),
          .repeats = seen > 0};
}

}  // namespace

std::optional<Wdl> Tablebases::look_up_wdl(const Position& position) const {
  return fathom_->wdl(position).transform([](int value) { return static_cast<Wdl>(value); });
}

std::optional<int> Tablebases::probe_dtz(const Position& position) const {
  if (!covers(position)) return std::nullopt;
  if (legal_moves(position).empty()) return position.in_check() ? -1 : 0;
  const auto distances = fathom_->distances(position);
  if (!distances) return std::nullopt;
  return distances->dtz;
}

std::optional<RootMoves> Tablebases::best_moves(const History& game) const {
  const Position& position = game.current();
  if (!covers(position) || legal_moves(position).empty()) return std::nullopt;
  const auto distances = fathom_->distances(position);
  if (!distances) return std::nullopt;

  std::vector<Verdict> verdicts;
  verdicts.reserve(distances->moves.size());
  for (const auto& [move, dtz] : distances->moves) verdicts.push_back(judge(game, move, dtz));
  const Verdict best = std::ranges::max(verdicts, {}, &Verdict::rank);
  // With the fifty-move rule out of sight, a search resists better than the distance does, which
  // would decline a free queen because a capture resets the clock.
  const bool hopeless =
      best.wdl == Wdl::loss && position.halfmove_clock() - 2 * best.dtz < fifty_move_plies;

  RootMoves root{.wdl = best.wdl, .dtz = best.dtz};
  for (const Verdict& verdict : verdicts) {
    if (hopeless || verdict.rank() == best.rank()) root.moves.push_back(verdict.move);
  }
  return root;
}

}  // namespace sixfold::chess
