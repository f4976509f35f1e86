#pragma once

#include "engine-core/rubik/five/coordinate.hpp"

namespace sixfold::rubik::five {

/// The 12 wings of one depth that are in even slots, or in odd ones. Once the edges are oriented,
/// no move mixes the two.
struct Strand {
  int depth;
  int side;
};

inline constexpr std::array<Strand, 3> strands{
    {{wing_depth, 0}, {wing_depth, 1}, {middle_depth, 0}}};

inline constexpr int orders_of_four = 24;

/// Makes coordinates under some moves, which must keep each one's slots among themselves.
class Aspects {
 public:
  explicit Aspects(Moves moves) : moves_(std::move(moves)) {}

  /// Which of an orbit's slots on `faces` hold one of `colours`.
  [[nodiscard]] Coordinate centres(CentreOrbit orbit, const std::vector<Face>& faces,
                                   const std::vector<Face>& colours) const;

  [[nodiscard]] Coordinate wing_parity() const;
  /// Which slots hold the wings that belong in odd ones. A chosen edge belongs the other way round.
  [[nodiscard]] Coordinate wing_orientation() const;
  /// The same of the middle edges.
  [[nodiscard]] Coordinate flips() const;
  /// Where the four chosen edges are: `orders_of_four` times the set, plus their order in it.
  [[nodiscard]] Coordinate places(Strand strand) const;
  /// For each piece of `first` in the U and D layers, where the same edge of `second` is.
  [[nodiscard]] Coordinate pairing(Strand first, Strand second) const;

 private:
  [[nodiscard]] int move_count() const { return static_cast<int>(moves_.size()); }
  /// By move, where it takes each of the stickers, as an index among them.
  [[nodiscard]] std::vector<small::Orbit> images(const std::vector<int>& stickers) const;

  Moves moves_;
};

/// By two orders of the same four pieces: the second, with the pieces renamed to sort the first.
extern const std::array<std::array<std::uint8_t, orders_of_four>, orders_of_four> relative_orders;

}  // namespace sixfold::rubik::five
