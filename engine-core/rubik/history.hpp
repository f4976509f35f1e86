#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "engine-core/rubik/cube.hpp"

namespace sixfold::rubik {

/// A cube and the moves that led to it, with undo and redo.
class History {
 public:
  explicit History(const Cube& start) : start_(start), cube_(start) {}

  [[nodiscard]] const Cube& start() const { return start_; }
  [[nodiscard]] const Cube& cube() const { return cube_; }
  /// From `start` to `cube`.
  [[nodiscard]] std::span<const Move> moves() const { return std::span(moves_).first(played_); }
  /// What `redo` would play, in order.
  [[nodiscard]] std::span<const Move> undone() const { return std::span(moves_).subspan(played_); }

  /// Forgets the moves that were undone.
  void play(Move move);
  void play(std::span<const Move> moves);

  /// Each gives the turn that it made, or nothing at the end of the history.
  std::optional<Move> undo();
  std::optional<Move> redo();

  /// The history reversed and simplified. It is a solution if `start` is solved.
  [[nodiscard]] Moves way_back() const;

 private:
  Cube start_;
  Cube cube_;
  Moves moves_;
  std::size_t played_ = 0;
};

}  // namespace sixfold::rubik
