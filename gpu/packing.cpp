#include "gpu/packing.hpp"

#include <algorithm>
#include <cstring>

#include "engine-core/eval/turn_cycles.hpp"

namespace sixfold::gpu {
namespace {

/// Each tile sums its parent anew, and more tiles keep more of a GPU busy.
constexpr std::size_t tile_children = 256;
constexpr std::size_t alignment = 16;

constexpr std::uint32_t aligned(std::size_t offset) {
  return (offset + alignment - 1) / alignment * alignment;
}

/// Appends to one section of a buffer.
struct Section {
  std::byte* buffer;
  std::uint32_t end = 0;

  template <class T>
  void append(std::span<T> values) {
    if (!values.empty()) std::memcpy(buffer + end, values.data(), values.size_bytes());
    end += values.size_bytes();
  }
};

std::span<std::byte> results_of(const Work& work) {
  if (const auto* chess = std::get_if<ChessWork>(&work)) {
    return std::as_writable_bytes(chess->scores.first(size_of(work)));
  }
  if (const auto* cube = std::get_if<CubeWork>(&work)) {
    return std::as_writable_bytes(cube->scores.first(size_of(work)));
  }
  return std::as_writable_bytes(std::get<eval::TurnBatch>(work).states);
}

std::size_t tiles_of(const eval::CubeBatch& batch) {
  return (batch.ends.size() + tile_children - 1) / tile_children;
}

std::span<const eval::CubeInput> changes_of(const eval::CubeBatch& batch) {
  if (batch.ends.empty()) return {};
  return batch.changes.subspan(batch.begin, batch.ends.back() - batch.begin);
}

void pack_chess(std::span<const Work> parts, std::byte* input, SixfoldLaunch& launch) {
  Section boards{input};
  for (const Work& part : parts) boards.append(std::get<ChessWork>(part).boards);
  launch.input_bytes = boards.end;
}

void pack_cube(std::span<const Work> parts, std::byte* input, SixfoldLaunch& launch) {
  const std::size_t children = launch.count;
  launch.count = 0;
  for (const Work& part : parts) launch.count += tiles_of(std::get<CubeWork>(part).batch);
  launch.second = aligned(launch.count * sizeof(SixfoldCubeTile));
  launch.third = aligned(launch.second + children * sizeof(std::uint32_t));

  Section tiles{input};
  Section ends{input + launch.second};
  Section inputs{input + launch.third};
  for (const Work& part : parts) {
    const eval::CubeBatch& batch = std::get<CubeWork>(part).batch;
    SixfoldCubeTile tile{.head = static_cast<std::uint32_t>(batch.head)};
    tile.parent_begin = inputs.end / sizeof(eval::CubeInput);
    tile.parent_end = tile.parent_begin + batch.parent.size();
    tile.rebase = tile.parent_end - batch.begin;
    for (std::size_t first = 0; first < batch.ends.size(); first += tile_children) {
      tile.child_begin = ends.end / sizeof(std::uint32_t) + first;
      tile.child_end = tile.child_begin + std::min(tile_children, batch.ends.size() - first);
      tile.first_change = tile.rebase + (first == 0 ? batch.begin : batch.ends[first - 1]);
      tiles.append(std::span(&tile, 1));
    }
    ends.append(batch.ends);
    inputs.append(batch.parent);
    inputs.append(changes_of(batch));
  }
  launch.input_bytes = launch.third + inputs.end;
}

void pack_turns(std::span<const Work> parts, std::byte* input, SixfoldLaunch& launch) {
  const auto& first = std::get<eval::TurnBatch>(parts.front());
  launch.stride = first.shape.stride();
  launch.edge = first.shape.edge;
  launch.first_layer = eval::TurnCycles::first_layer(first.shape);
  launch.length = first.length;
  launch.second = launch.output_bytes;

  Section states{input};
  Section turns{input, launch.second};
  for (const Work& part : parts) {
    states.append(std::get<eval::TurnBatch>(part).states);
    turns.append(std::get<eval::TurnBatch>(part).turns);
  }
  launch.input_bytes = turns.end;
}

}  // namespace

std::size_t packed_bytes(const Work& work) {
  if (const auto* chess = std::get_if<ChessWork>(&work)) return chess->boards.size_bytes();
  if (const auto* turns = std::get_if<eval::TurnBatch>(&work)) {
    return turns->states.size_bytes() + turns->turns.size_bytes();
  }
  const eval::CubeBatch& batch = std::get<CubeWork>(work).batch;
  const std::size_t input = tiles_of(batch) * sizeof(SixfoldCubeTile) + batch.ends.size_bytes() +
                            alignment + batch.parent.size_bytes() + changes_of(batch).size_bytes();
  return std::max(input, results_of(work).size());
}

SixfoldLaunch pack(std::span<const Work> parts, std::byte* input) {
  const Job job = job_of(parts.front());
  SixfoldLaunch launch{.job = static_cast<std::uint32_t>(job)};
  for (const Work& part : parts) {
    launch.count += size_of(part);
    launch.output_bytes += results_of(part).size();
  }
  switch (job) {
    case Job::chess:
      pack_chess(parts, input, launch);
      break;
    case Job::cube:
      pack_cube(parts, input, launch);
      break;
    case Job::turns:
      pack_turns(parts, input, launch);
      break;
  }
  return launch;
}

void unpack(const std::byte* output, std::span<const Work> parts) {
  for (const Work& part : parts) {
    const std::span<std::byte> results = results_of(part);
    std::memcpy(results.data(), output, results.size());
    output += results.size();
  }
}

}  // namespace sixfold::gpu
