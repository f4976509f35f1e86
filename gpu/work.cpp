#include "sixfold/gpu/work.hpp"

#include <utility>

namespace sixfold::gpu {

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
    return chess->scores.size() >= chess->boards.size();
  }
  if (const auto* cube = std::get_if<CubeWork>(&work)) {
    const eval::CubeBatch& batch = cube->batch;
    return cube->scores.size() >= batch.ends.size() && batch.head >= 0 &&
           batch.head < eval::cube_heads &&
           (batch.ends.empty() ||
            (batch.begin <= batch.ends.back() && batch.ends.back() <= batch.changes.size()));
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
