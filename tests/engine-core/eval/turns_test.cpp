#include <numeric>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/cube/geometry.hpp"
#include "engine-core/eval/turn_batch.hpp"

namespace sixfold::eval {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// By the reference and by the tables, which must agree.
Bytes turned(TurnShape shape, Bytes state, const std::vector<Turn>& turns) {
  state.resize(shape.stride());
  Bytes other = state;
  REQUIRE(check({shape, turns.size(), turns, state}));
  turn_scalar({shape, turns.size(), turns, state});
  turn_by_cycles({shape, turns.size(), turns, other});
  CHECK(state == other);
  state.resize(shape.places());
  return state;
}

std::string facelets(int edge, const std::vector<Turn>& turns) {
  Bytes solved;
  for (const char face : std::string_view("URFDLB"))
    solved.resize(solved.size() + edge * edge, face);
  const Bytes after = turned(TurnShape::rubik(edge), solved, turns);
  return {after.begin(), after.end()};
}

TEST_CASE("a board's layers turn as the laws of cube chess say") {
  for (const int shift : {0, 8}) {
    Bytes board(cube::cell_count);
    for (cube::Cell cell = 0; cell < cube::cell_count; ++cell) board[cell] = cell >> shift;
    for (int index = 0; index < 3 * 8 * 4; ++index) {
      const Turn turn{std::uint8_t(index / 32), std::uint8_t(index / 4 % 8),
                      std::uint8_t(index % 4)};
      Bytes lawful(cube::cell_count);
      for (cube::Cell cell = 0; cell < cube::cell_count; ++cell) {
        lawful[cube::turned(cell, {cube::Axis(turn.axis), turn.layer, turn.quarters})] =
            board[cell];
      }
      CHECK(turned(TurnShape::board(), board, {turn}) == lawful);
    }
  }
}

TEST_CASE("Rubik cubes give the known facelets") {
  CHECK(facelets(2, {{0, 1, 3}}) == "UFUFRRRRFDFDDBDBLLLLUBUB");                                // R
  CHECK(facelets(3, {{1, 2, 3}}) == "UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB");  // U
  CHECK(facelets(3, {{2, 2, 3}}) == "UUUUUULLLURRURRURRFFFFFFFFFRRRDDDDDDLLDLLDLLDBBBBBBBBB");  // F
  CHECK(facelets(4, {{2, 3, 2}, {1, 2, 3}, {0, 0, 3}}) ==  // F2 2U L'
        "FUUULUUUFUUUFDDDLRRRBBBBLRRRLRRRUFFFDRRRDFFFDFFF"
        "BUUUBDDDRDDDBDDDRFRRLFLLLFLLLFLLBBBDLLLUBBBUBBBU");
}

TEST_CASE("every layer of every Rubik size turns alike by table, and back again") {
  for (int edge = TurnShape::least_rubik; edge <= TurnShape::most_rubik; ++edge) {
    const auto shape = TurnShape::rubik(edge);
    Bytes state(shape.places());
    for (std::size_t place = 0; place < state.size(); ++place) state[place] = split_mix(place);
    std::vector<Turn> there;
    std::vector<Turn> back;
    for (int i = 0; i < 3 * edge; ++i) {
      const Turn turn{std::uint8_t(i % 3), std::uint8_t(i / 3), std::uint8_t(1 + split_mix(i) % 3)};
      there.push_back(turn);
      back.insert(back.begin(), {turn.axis, turn.layer, std::uint8_t(4 - turn.quarters)});
    }
    const Bytes scrambled = turned(shape, state, there);
    CHECK(scrambled != state);
    CHECK(turned(shape, scrambled, back) == state);
  }
}

TEST_CASE("a batch of turns that cannot be made is refused with its fault") {
  const auto fault = [](TurnShape shape, std::size_t bytes, const std::vector<Turn>& turns) {
    Bytes states(bytes);
    return check({shape, 1, turns, states}).error().message;
  };
  const auto pocket = TurnShape::rubik(2);
  CHECK(fault(TurnShape::rubik(33), 0, {}) == "a Rubik cube has an edge of 2 to 32, not 33");
  CHECK(fault({.edge = 7}, 0, {}) == "a board has an edge of 8, not 7");
  CHECK(fault(pocket, 24, {{}}) == "the states are no multiple of 32 bytes");
  CHECK(fault(pocket, 64, {{}}) == "the states need 2 turns, not 1");
  CHECK(fault(pocket, 32, {{0, 2, 1}}) == "there is no turn of axis 0, layer 2 by 1 quarters");
  CHECK(fault(pocket, 32, {{3, 0, 1}}) == "there is no turn of axis 3, layer 0 by 1 quarters");
  CHECK(fault(pocket, 32, {{0, 0, 4}}) == "there is no turn of axis 0, layer 0 by 4 quarters");
}

}  // namespace
}  // namespace sixfold::eval
