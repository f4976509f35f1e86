#pragma once

#include <string>
#include <string_view>

#include <doctest/doctest.h>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/notation.hpp"

namespace sixfold::rubik::test {

inline Moves moves_of(int size, std::string_view text, Lowercase lowercase = Lowercase::slice) {
  const auto formula = parse_moves(size, text, lowercase);
  REQUIRE_MESSAGE(formula, (formula ? "" : formula.error().message));
  return formula->moves;
}

inline Cube after(int size, const Moves& moves) {
  Cube cube(size);
  cube.apply(moves);
  return cube;
}

inline Cube after(int size, std::string_view text) { return after(size, moves_of(size, text)); }

/// Any blocks at all, inner ones and the whole cube among them.
inline Moves random_blocks(int size, std::uint64_t seed, int count) {
  std::uint64_t thrown = 0;
  const auto below = [&](int bound) { return static_cast<int>(split_mix(seed, thrown++) % bound); };
  Moves moves;
  while (std::ssize(moves) < count) {
    const auto axis = static_cast<Axis>(below(3));
    const int first = below(size);
    const int last = first + below(size - first);
    moves.push_back(block_move(axis, first, last, 1 + below(3)));
  }
  return moves;
}

/// The text with its first `old` replaced.
inline std::string edited(std::string text, std::string_view old, std::string_view replacement) {
  REQUIRE_MESSAGE(text.contains(old), old);
  return text.replace(text.find(old), old.size(), replacement);
}

template <class Expected>
void check_refused(const Expected& result, std::string_view cause) {
  INFO(cause);
  REQUIRE_FALSE(result.has_value());
  CHECK_MESSAGE(result.error().message.contains(cause), result.error().message);
}

}  // namespace sixfold::rubik::test
