#include "gpu/work.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sixfold::gpu {
namespace {

/// It takes 16 squares at a time, as a loop over them would last as long as the evaluation.
bool is_sound_board(const eval::ChessBoard& board) {
  using eval::ChessBoard;
  constexpr std::uint64_t ones = 0x1111'1111'1111'1111;
  const auto nonzero = [](std::uint64_t codes) {
    return std::popcount((codes | codes >> 1 | codes >> 2 | codes >> 3) & ones);
  };
  int pieces = 0;
  int own_kings = ChessBoard::squares;
  int rival_kings = ChessBoard::squares;
  for (const std::uint64_t codes : std::bit_cast<std::array<std::uint64_t, 4>>(board.codes)) {
    static_assert(ChessBoard::rival_king == 0b1100, "the codes above it are 11xx with some x set");
    if ((codes >> 3 & codes >> 2 & (codes >> 1 | codes) & ones) != 0) return false;
    pieces += nonzero(codes);
    own_kings -= nonzero(codes ^ (ones * ChessBoard::own_king));
    rival_kings -= nonzero(codes ^ (ones * ChessBoard::rival_king));
  }
  return pieces <= ChessBoard::most_pieces && own_kings == 1 && rival_kings == 1;
}

bool inputs_exist(std::span<const eval::CubeInput> inputs) {
  unsigned wrong = 0;  // With no early exit, the loop is vectorised.
  for (const eval::CubeInput input : inputs) {
    wrong |= static_cast<unsigned>(input.row >= eval::cube_rows) |
             static_cast<unsigned>(input.owner >= eval::cube_sides);
  }
  return wrong == 0;
}

bool is_sound_batch(const eval::CubeBatch& batch) {
  if (batch.head < 0 || batch.head >= eval::cube_heads || !inputs_exist(batch.parent)) return false;
  if (batch.ends.empty()) return true;
  return batch.begin <= batch.ends.front() && std::ranges::is_sorted(batch.ends) &&
         batch.ends.back() <= batch.changes.size() &&
         inputs_exist(batch.changes.first(batch.ends.back()).subspan(batch.begin));
}

}  // namespace

std::string_view name(Job job) {
  constexpr std::array<std::string_view, 3> names{"chess", "cube", "turns"};
  return names[std::to_underlying(job)];
}

std::string_view name(Backend backend) {
  constexpr std::array<std::string_view, 3> names{"scalar", "simd", "cuda"};
  return names[std::to_underlying(backend)];
}

std::size_t size_of(const Work& work) {
  if (const auto* chess = std::get_if<ChessWork>(&work)) return chess->boards.size();
  if (const auto* cube = std::get_if<CubeWork>(&work)) return cube->batch.ends.size();
  return std::get<eval::TurnBatch>(work).size();
}

Work slice(const Work& work, std::size_t first, std::size_t count) {
  if (const auto* chess = std::get_if<ChessWork>(&work)) {
    return ChessWork{chess->boards.subspan(first, count), chess->scores.subspan(first, count)};
  }
  if (const auto* cube = std::get_if<CubeWork>(&work)) {
    eval::CubeBatch part = cube->batch;
    if (first > 0) part.begin = part.ends[first - 1];
    part.ends = part.ends.subspan(first, count);
    return CubeWork{part, cube->scores.subspan(first, count)};
  }
  eval::TurnBatch part = std::get<eval::TurnBatch>(work);
  part.turns = part.turns.subspan(first * part.length, count * part.length);
  part.states = part.states.subspan(first * part.shape.stride(), count * part.shape.stride());
  return part;
}

bool can_merge(const Work& a, const Work& b) {
  if (job_of(a) != job_of(b)) return false;
  const auto* first = std::get_if<eval::TurnBatch>(&a);
  const auto* second = std::get_if<eval::TurnBatch>(&b);
  return first == nullptr || (first->shape == second->shape && first->length == second->length);
}

bool well_formed(const Work& work) {
  if (const auto* chess = std::get_if<ChessWork>(&work)) {
    return chess->scores.size() >= chess->boards.size() &&
           std::ranges::all_of(chess->boards, is_sound_board);
  }
  if (const auto* cube = std::get_if<CubeWork>(&work)) {
    return cube->scores.size() >= cube->batch.ends.size() && is_sound_batch(cube->batch);
  }
  return eval::check(std::get<eval::TurnBatch>(work)).has_value();
}

std::chrono::nanoseconds item_cost(const Work& work) {
  using namespace std::chrono_literals;
  if (job_of(work) == Job::chess) return 250ns;
  if (job_of(work) == Job::cube) return 15ns;
  const auto& turns = std::get<eval::TurnBatch>(work);
  const auto moved = turns.shape.places() / turns.shape.edge;
  return 1ns + 1ns * static_cast<std::int64_t>(turns.length) * moved / 2;
}

Networks Networks::built_in() {
  // The cube's is static, so nothing needs to own it.
  return {eval::ChessNetwork::built_in(),
          {std::shared_ptr<void>(), &eval::built_in_cube_network()}};
}

void run_on_cpu(const Networks& networks, Backend backend, const Work& work) {
  const bool scalar = backend == Backend::scalar;
  if (const auto* chess = std::get_if<ChessWork>(&work)) {
    scalar ? eval::evaluate_scalar(*networks.chess, chess->boards, chess->scores)
           : eval::evaluate_simd(*networks.chess, chess->boards, chess->scores);
  } else if (const auto* cube = std::get_if<CubeWork>(&work)) {
    scalar ? eval::evaluate_scalar(*networks.cube, cube->batch, cube->scores)
           : eval::evaluate_simd(*networks.cube, cube->batch, cube->scores);
  } else {
    const auto& turns = std::get<eval::TurnBatch>(work);
    scalar ? eval::turn_scalar(turns) : eval::turn_by_cycles(turns);
  }
}

}  // namespace sixfold::gpu
