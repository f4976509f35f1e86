#pragma once

#include <array>
#include <cstddef>

#include "engine-core/chess/engine/histories.hpp"
#include "engine-core/chess/engine/threats.hpp"
#include "engine-core/chess/engine/transposition_table.hpp"

namespace sixfold::chess {

/// Staged move ordering: the hash move, captures that do not lose by SEE (by victim and history),
/// the killer, quiet moves by their history, and losing captures. It generates and scores each
/// stage only when it gets there, since most nodes need just one move.
class MovePicker {
 public:
  struct Hints {
    Move hash_move{};
    Move killer{};
    /// Both must outlive the picker. Without them it gives only captures that do not lose.
    const QuietHistory* quiets = nullptr;
    const Threats* threats = nullptr;
    /// If there is one, it is told of moves ahead of time, since a probe waits long for memory.
    const TranspositionTable* table = nullptr;
    bool only_quiet_checks = false;  ///< Leaves out the quiet moves that give no direct check.
    bool ordered = true;             ///< If not, moves come as they were generated.
  };

  MovePicker(const Position& position, Histories& histories, const Hints& hints);

  /// Null when none is left. The candidate is valid until the next call.
  const Candidate* next();

  void skip_quiets() { quiets_wanted_ = false; }

 private:
  enum class Stage { hash_move, list_noisy, good_noisy, quiets, bad_noisy, unordered };

  bool find_hash_move();
  const Candidate* take_good_noisy();
  void list_noisy();
  void list_quiets();
  void prefetch(const Candidate& move) const;
  void select_quiet(std::size_t index);
  Candidate& select_best(std::size_t begin, std::size_t end);

  const Position& position_;
  Histories& histories_;
  Hints hints_;
  Stage stage_ = Stage::hash_move;
  bool quiets_wanted_ = hints_.quiets != nullptr;
  Candidate hash_move_{};  ///< Once it has been given.
  std::size_t noisy_begin_ = 0;
  std::size_t bad_begin_ = 0;  ///< Losing captures gather in the places of those already given.
  std::size_t bad_end_ = 0;
  Candidates list_;
};

}  // namespace sixfold::chess
