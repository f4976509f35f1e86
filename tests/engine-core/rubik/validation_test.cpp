#include "engine-core/rubik/validation.hpp"

#include <algorithm>

#include "engine-core/rubik/pieces.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "tests/engine-core/rubik/formulas.hpp"

namespace sixfold::rubik::test {
namespace {

/// Passes each sticker's colour to the next.
Cube cycled(Cube cube, std::span<const int> stickers) {
  Face carried = cube[stickers.back()];
  for (const int sticker : stickers) {
    const Face old = cube[sticker];
    cube.paint(sticker, std::exchange(carried, old));
  }
  return cube;
}

Cube exchanged(Cube cube, std::span<const int> one, std::span<const int> other) {
  for (std::size_t side = 0; side < one.size(); ++side) {
    cube = cycled(cube, std::array{one[side], other[side]});
  }
  return cube;
}

/// The cube's one fault, which must be of this kind and point at these stickers among others.
Fault only_fault(const Cube& cube, FaultKind kind, std::span<const int> stickers) {
  const auto faults = find_faults(cube);
  REQUIRE_MESSAGE(faults.size() == 1, summary(faults));
  CHECK(faults[0].kind == kind);
  for (const int sticker : stickers) CHECK(std::ranges::contains(faults[0].stickers, sticker));
  return faults[0];
}

void check_single_changes_refused(const Cube& cube) {
  const int size = cube.size();
  for (int slot = 0; slot < corner_count; ++slot) {
    const auto corner = corner_stickers(size, slot);
    only_fault(cycled(cube, corner), FaultKind::twisted_corner, corner);
    only_fault(cycled(cycled(cube, corner), corner), FaultKind::twisted_corner, corner);
    for (int other = 0; other < slot; ++other) {
      only_fault(exchanged(cube, corner, corner_stickers(size, other)), FaultKind::parity, corner);
    }
  }
  for (int slot = 0; slot < edge_count; ++slot) {
    const auto edge = edge_stickers(size, slot);
    only_fault(cycled(cube, edge), FaultKind::flipped_edge, edge);
    for (int other = 0; other < slot; ++other) {
      only_fault(exchanged(cube, edge, edge_stickers(size, other)), FaultKind::parity, edge);
    }
  }
}

TEST_CASE("random legal 3x3 cubes validate") {
  CHECK(find_faults(after(3, "F U")).empty());
  for (int seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    REQUIRE(find_faults(random_cube(3, seed)).empty());
    REQUIRE(find_faults(after(3, random_blocks(3, seed, 40))).empty());
  }
}

TEST_CASE("each single twist, flip and swap is refused, however the cube is held") {
  for (int seed = 0; seed < 48; ++seed) {
    CAPTURE(seed);
    check_single_changes_refused(recoloured(random_cube(3, seed), scheme_of(seed % orbit_size)));
  }
  check_single_changes_refused(after(5, random_blocks(5, 1, 100)));
}

TEST_CASE("cubes of every size validate after any moves, and not with a twisted corner") {
  for (int size = min_size; size <= max_size; ++size) {
    CAPTURE(size);
    CHECK(find_faults(random_cube(size, size)).empty());
    const Cube cube = after(size, random_blocks(size, size, 150));
    CHECK(find_faults(cube).empty());
    const auto corner = corner_stickers(size, size % corner_count);
    only_fault(cycled(cube, corner), FaultKind::twisted_corner, corner);
  }
}

TEST_CASE("an even cube may have two corners exchanged") {
  for (const int size : {2, 4, 6}) {
    CHECK(find_faults(exchanged(Cube(size), corner_stickers(size, 0), corner_stickers(size, 1)))
              .empty());
  }
}

TEST_CASE("on an otherwise solved cube the very piece is named, however it is held") {
  for (int way = 0; way < orbit_size; ++way) {
    for (const int size : {2, 3, 4}) {
      const auto corner = corner_stickers(size, 4);
      const Cube cube = cycled(recoloured(Cube(size), scheme_of(way)), corner);
      const Fault fault = only_fault(cube, FaultKind::twisted_corner, corner);
      CHECK(fault.message == "the corner at bottom-front-right is twisted clockwise");
      CHECK(fault.stickers.size() == 3);
    }
    const Cube cube = recoloured(Cube(3), scheme_of(way));
    const auto edge = edge_stickers(3, 8);
    CHECK(only_fault(cycled(cube, edge), FaultKind::flipped_edge, edge).message ==
          "the edge at front-right is flipped");
    CHECK(only_fault(exchanged(cube, edge, edge_stickers(3, 1)), FaultKind::parity, edge).message ==
          "parity is wrong: the edges at top-front and front-right are exchanged");
  }
}

TEST_CASE("impossible pieces are named though the colours count up") {
  const auto faults =
      find_faults(parse_facelets("URUDULRDRFUDURUFUDLFLFFFRBLDRULDBBRBBBBRLLDBFFFLDBLRDU").value());
  const std::string text = summary(faults);
  INFO(text);
  CHECK_FALSE(std::ranges::contains(faults, FaultKind::colour_count, &Fault::kind));
  CHECK(text.contains("the edge at back-right shows yellow-white, but yellow and white belong to"));
  CHECK(text.contains("the edge at back-left shows orange-red,"));
  CHECK(text.contains("the corner at top-back-right shows white-green-yellow,"));
}

TEST_CASE("a mirrored corner is impossible") {
  const auto corner = corner_stickers(2, 0);
  const Cube cube = cycled(Cube(2), std::span(corner).first(2));
  CHECK(only_fault(cube, FaultKind::impossible_piece, corner).message.contains("mirror image"));
}

TEST_CASE("a wrong sticker gives the counts, and the piece that it doubles") {
  Cube cube(3);
  cube.paint(edge_stickers(3, 1)[1], Face::r);
  CHECK(summary(find_faults(cube)) ==
        "the colour count of red is 10, not 9; the colour count of green is 8, not 9; "
        "the edge white-red is doubled: it is at top-right and top-front, and white-green is "
        "missing");
}

TEST_CASE("a big cube's edge piece cannot flip in place, or change its layer") {
  const auto wing = wing_stickers(6, 2, 2);
  CHECK(only_fault(cycled(Cube(6), wing), FaultKind::doubled_piece, wing).message ==
        "the edge piece green-white is doubled: it is at top-front in layer 3 from the left and "
        "front-top in layer 3 from the right, "
        "so one of those is flipped");
  CHECK(find_faults(exchanged(Cube(6), wing, wing_stickers(6, 1, 9))).size() == 2);
  CHECK(find_faults(exchanged(Cube(6), wing, wing_stickers(6, 2, 9))).empty());
}

TEST_CASE("a centre piece cannot leave its orbit, even for the mirror image of it") {
  const int white = orbit_sticker(6, 0, 1, 2);
  const auto faults = find_faults(cycled(Cube(6), std::array{white, orbit_sticker(6, 1, 2, 1)}));
  REQUIRE(faults.size() == 2);
  CHECK(summary(faults).contains("one of 5 red ones"));
  CHECK(std::ranges::contains(faults[0].stickers, white));
}

TEST_CASE("the middle centres must be those of a real cube, and count for parity") {
  const auto middle = [](Face face) { return middle_sticker(3, face); };
  const std::array mirrored{middle(Face::r), middle(Face::l)};
  only_fault(cycled(Cube(3), mirrored), FaultKind::centres, mirrored);
  const std::array ring{middle(Face::u), middle(Face::f), middle(Face::d), middle(Face::b)};
  only_fault(cycled(Cube(3), ring), FaultKind::parity, {});
  CHECK(find_faults(cycled(cycled(Cube(3), ring), ring)).empty());
}

}  // namespace
}  // namespace sixfold::rubik::test
