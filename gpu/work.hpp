#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <variant>

#include "engine-core/eval/chess_network.hpp"
#include "engine-core/eval/cube_network.hpp"
#include "engine-core/eval/turn_batch.hpp"

namespace sixfold::gpu {

enum class Job { chess, cube, turns };
inline constexpr std::array all_jobs{Job::chess, Job::cube, Job::turns};

enum class Backend { scalar, simd, cuda };

std::string_view name(Job job);
std::string_view name(Backend backend);

struct ChessWork {
  std::span<const eval::ChessBoard> boards;
  std::span<std::int32_t> scores;
};

struct CubeWork {
  eval::CubeBatch batch;
  std::span<eval::CubeScores> scores;
};

/// Some items of one job, which are boards, children or states, and the place for their results.
/// It owns neither.
using Work = std::variant<ChessWork, CubeWork, eval::TurnBatch>;

constexpr Job job_of(const Work& work) { return static_cast<Job>(work.index()); }

std::size_t size_of(const Work& work);

/// The `count` items from `first` on.
Work slice(const Work& work, std::size_t first, std::size_t count);

/// Whether one launch of a kernel can do both.
bool can_merge(const Work& a, const Work& b);

/// Whether its spans agree in size, its inputs and turns exist, and each board has two kings and at
/// most 32 pieces. Nothing else may reach a kernel, since kernels check no index.
bool well_formed(const Work& work);

/// Roughly what one item takes on one core with SIMD.
std::chrono::nanoseconds item_cost(const Work& work);

struct Networks {
  std::shared_ptr<const eval::ChessNetwork> chess;
  std::shared_ptr<const eval::CubeNetwork> cube;

  static Networks built_in();
};

/// On the calling thread. `backend` is `scalar` or `simd`.
void run_on_cpu(const Networks& networks, Backend backend, const Work& work);

}  // namespace sixfold::gpu
