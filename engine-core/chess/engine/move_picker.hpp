#pragma once

#include <array>
#include <cstddef>

#include "engine-core/chess/engine/histories.hpp"

namespace sixfold::chess {

using Killers = std::array<Move, 2>;

/// Staged move ordering: the hash move, captures that do not lose by SEE (in MVV-LVA order), the
/// killers, quiet moves by their history, and losing captures. It scores each stage only when it
/// gets there, since most nodes need just one move.
class MovePicker {
 public:
  struct Hints {
    Move hash_move{};
    Killers killers{};
    Continuations continuations{};
    bool ordered = true;  ///< If not, moves come as they were generated.
  };

  /// With `MoveKinds::noisy`, losing captures are left out as well.
  MovePicker(const Position& position, MoveKinds kinds, Histories& histories, const Hints& hints);

  /// Whether there was no move of the wanted kind at all.
  [[nodiscard]] bool no_moves() const { return no_moves_; }

  /// Null when none is left. The candidate is valid until the next call.
  const Candidate* next();

  /// Leaves out the quiet moves that give no direct check. Only before the first `next`.
  void keep_quiet_checks();

  void skip_quiets() { list_.quiet_begin = list_.moves.size(); }

 private:
  enum class Stage { hash_move, score_noisy, good_noisy, quiets, bad_noisy, unordered };

  const Candidate* take_hash_move();
  const Candidate* take_good_noisy();
  void score_noisy();
  void score_quiets();
  Candidate& select_best(std::size_t begin, std::size_t end);

  const Position& position_;
  MoveKinds kinds_;
  Histories& histories_;
  Hints hints_;
  Stage stage_;
  bool no_moves_;
  std::size_t noisy_begin_ = 0;
  std::size_t bad_begin_ = 0;  ///< Losing captures gather in the places of those already given.
  std::size_t bad_end_ = 0;
  Candidates list_;
};

}  // namespace sixfold::chess
