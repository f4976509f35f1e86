#include "gpu/workload.hpp"

#include <algorithm>

#include "engine-core/base/random.hpp"

namespace sixfold::gpu {
namespace {

eval::ChessBoard random_board(Random& random) {
  using eval::ChessBoard;
  ChessBoard board;
  const auto place = [&](int code) {
    int square = random.below(ChessBoard::squares);
    while (board.at(square) != 0) square = random.below(ChessBoard::squares);
    board.put(square, code);
  };
  place(ChessBoard::own_king);
  place(ChessBoard::rival_king);
  for (int more = random.below(ChessBoard::most_pieces - 1); more > 0; --more) {
    const int type = random.below(ChessBoard::types - 1);
    place(1 + type + ChessBoard::types * random.below(2));
  }
  return board;
}

void append_inputs(int count, Random& random, std::vector<eval::CubeInput>& inputs) {
  for (; count > 0; --count) {
    const int times = random.below(16) == 0 ? random.below(256) - 128 : 1 - 2 * random.below(2);
    inputs.push_back({static_cast<std::uint16_t>(random.below(eval::cube_rows)),
                      static_cast<std::uint8_t>(random.below(eval::cube_sides)),
                      static_cast<std::int8_t>(times)});
  }
}

}  // namespace

Workload Workload::random_chess(std::size_t boards, std::uint64_t seed) {
  Random random(split_mix(seed));
  Workload made;
  for (; boards > 0; --boards) made.add(random_board(random));
  return made;
}

Workload Workload::random_cube(std::size_t children, std::uint64_t seed) {
  Random random(split_mix(seed));
  Workload made;
  made.cube_scores_.resize(children);
  while (children > 0) {
    Family& family = made.families_.emplace_back(Family{.head = random.below(eval::cube_heads)});
    append_inputs(random.below(200), random, family.parent);
    for (int more = 1 + random.below(300); more > 0 && children > 0; --more, --children) {
      append_inputs(random.below(random.below(64) == 0 ? 100 : 4), random, family.changes);
      family.ends.push_back(family.changes.size());
    }
  }
  return made;
}

Workload Workload::random_turns(eval::TurnShape shape, std::size_t states, std::size_t length,
                                std::uint64_t seed) {
  Random random(split_mix(seed));
  Workload made;
  made.shape_ = shape;
  made.length_ = length;
  made.states_.resize(states * shape.stride());
  for (std::uint8_t& place : made.states_) place = random.below(256);
  made.turns_.resize(states * length);
  for (eval::Turn& turn : made.turns_) {
    turn.axis = random.below(3);
    turn.layer = random.below(shape.edge);
    turn.quarters = 1 + random.below(3);
  }
  return made;
}

void Workload::add(const eval::ChessBoard& board) {
  boards_.push_back(board);
  chess_scores_.emplace_back();
}

void Workload::add(const eval::CubeBatch& family) {
  Family& kept = families_.emplace_back(
      Family{.head = family.head, .parent = {family.parent.begin(), family.parent.end()}});
  kept.changes.assign(family.changes.begin() + family.begin, family.changes.end());
  for (const std::uint32_t end : family.ends) kept.ends.push_back(end - family.begin);
  cube_scores_.resize(cube_scores_.size() + family.ends.size());
}

std::vector<Work> Workload::work() {
  std::vector<Work> parts;
  if (!boards_.empty()) parts.emplace_back(ChessWork{boards_, chess_scores_});
  std::span<eval::CubeScores> scores = cube_scores_;
  for (const auto& [head, parent, changes, ends] : families_) {
    parts.emplace_back(CubeWork{{head, parent, changes, ends}, scores.first(ends.size())});
    scores = scores.subspan(ends.size());
  }
  if (!states_.empty()) parts.emplace_back(eval::TurnBatch{shape_, length_, turns_, states_});
  return parts;
}

bool Workload::same_results(const Workload& other) const {
  return chess_scores_ == other.chess_scores_ && cube_scores_ == other.cube_scores_ &&
         states_ == other.states_;
}

}  // namespace sixfold::gpu
