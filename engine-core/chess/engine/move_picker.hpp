#pragma once

#include <array>
#include <cstddef>

#include "engine-core/chess/engine/experience.hpp"

namespace sixfold::chess {

using Killers = std::array<Move, 2>;

/// Gives up a position's legal moves, the likeliest to be best first: the hash move, captures that
/// do not lose (most valuable victim, least valuable attacker), the killers, quiet moves by their
/// record, and losing captures. It ranks each group only when it gets there, since most searches
/// need just one move.
class MovePicker {
 public:
  struct Hints {
    Move hash_move{};
    Killers killers{};
    Context context{};
    bool ordered = true;  ///< If not, moves come as they were generated.
  };

  /// With `Wanted::noisy`, losing captures are left out as well.
  MovePicker(const Position& position, Wanted wanted, Experience& experience, const Hints& hints);

  /// Whether there was no move of the wanted kind at all.
  [[nodiscard]] bool barren() const { return barren_; }

  /// Null when none is left. The candidate is valid until the next call.
  const Candidate* next();

  /// Leaves out the quiet moves that give no direct check. Only before the first `next`.
  void keep_quiet_checks();

  void skip_quiets() { list_.quiet_begin = list_.moves.size(); }

 private:
  enum class Stage { hash_move, rank_noisy, good_noisy, quiets, bad_noisy, unordered };

  const Candidate* take_hash_move();
  const Candidate* take_good_noisy();
  void rank_noisy();
  void rank_quiets();
  Candidate& bring_best_forward(std::size_t begin, std::size_t end);

  const Position& position_;
  Wanted wanted_;
  Experience& experience_;
  Hints hints_;
  Stage stage_;
  bool barren_;
  std::size_t noisy_begin_ = 0;
  std::size_t bad_begin_ = 0;  ///< Losing captures gather in the places of those already given.
  std::size_t bad_end_ = 0;
  Candidates list_;
};

}  // namespace sixfold::chess
