#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine-core/base/error.hpp"

// Layer turns of many states at once. A state is a byte for each place, whatever the bytes mean.
namespace sixfold::eval {

struct TurnShape {
  static constexpr int board_edge = 8;
  static constexpr int least_rubik = 2;
  static constexpr int most_rubik = 32;

  enum class Kind : std::uint8_t {
    board,  ///< The cells of cube chess, at `x + 8y + 64z`.
    rubik,  ///< Facelets in URFDLB order, where x grows towards R, y towards U and z towards F.
  };

  Kind kind = Kind::board;
  int edge = board_edge;

  static constexpr TurnShape board() { return {}; }
  static constexpr TurnShape rubik(int edge) { return {Kind::rubik, edge}; }

  [[nodiscard]] constexpr int places() const {
    return edge * edge * (kind == Kind::board ? edge : 6);
  }

  /// From one state to the next: its places, and up to 15 bytes that no turn touches.
  [[nodiscard]] constexpr std::size_t stride() const {
    return static_cast<std::size_t>(places() + 15) / 16 * 16;
  }

  bool operator==(const TurnShape&) const = default;
};

struct alignas(4) Turn {
  std::uint8_t axis = 0;      ///< 0 to 2, for x, y and z.
  std::uint8_t layer = 0;     ///< The coordinate on that axis.
  std::uint8_t quarters = 1;  ///< 0 to 3, by the right-hand rule. 0 fills out a short list.
  std::uint8_t unused = 0;
};

/// States that each take `length` turns of their own, in place.
struct TurnBatch {
  TurnShape shape;
  std::size_t length = 1;
  std::span<const Turn> turns;  ///< Those of the first state, then of the second, and so on.
  std::span<std::uint8_t> states;

  [[nodiscard]] std::size_t size() const { return states.size() / shape.stride(); }
};

/// Refuses a shape or a turn that does not exist, and spans whose sizes do not agree.
Result<void> check(const TurnBatch& batch);

/// Where a quarter turn of the whole cube takes a place, and in which layer that place is.
struct Destination {
  int layer;
  int place;
};
Destination destination(TurnShape shape, int axis, int place);

/// The reference, which works from coordinates. The batch must pass `check`.
void turn_scalar(const TurnBatch& batch);

/// The same bytes, by the tables of turn_cycles.hpp.
void turn_by_cycles(const TurnBatch& batch);

}  // namespace sixfold::eval
