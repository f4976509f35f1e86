#include "engine-core/training/chess_gradient.hpp"

#include <algorithm>
#include <numeric>

#include "engine-core/training/vector_clones.hpp"

namespace sixfold::training {
namespace {

using eval::ChessNetwork;
using View = ChessGradient::View;
using Chunk = ChessGradient::Chunk;
using Activations = ChessGradient::Activations;
using SumSlopes = ChessGradient::SumSlopes;

constexpr std::size_t tile_width = ChessGradient::tile_width;
constexpr std::size_t tiles_per_block = ChessNetwork::block_width / tile_width;
constexpr std::size_t prefetch_distance = 16;

using Shorts [[gnu::vector_size(64), gnu::may_alias]] = std::int16_t;
using Words [[gnu::vector_size(64), gnu::may_alias]] = std::uint32_t;
using Floats [[gnu::vector_size(64), gnu::may_alias]] = float;
constexpr std::size_t float_lanes = sizeof(Floats) / sizeof(float);

void list_users(std::span<const View> views, Chunk& chunk) {
  chunk.starts = {};
  for (const View& view : views) {
    for (const auto feature : std::span(view.features).first(view.pieces)) ++chunk.starts[feature];
  }
  std::inclusive_scan(chunk.starts.begin(), chunk.starts.end(), chunk.starts.begin());
  for (std::size_t user = views.size(); user-- > 0;) {
    for (const auto feature : std::span(views[user].features).first(views[user].pieces)) {
      chunk.users[--chunk.starts[feature]] = static_cast<std::uint16_t>(user);
    }
  }
}

/// Keeps one block's activations, and adds what they weigh to each sample's total.
SIXFOLD_VECTOR_CLONES void activate(const ChessNetwork& network, std::size_t bucket,
                                    std::size_t block, std::span<const View> views,
                                    Activations* kept, std::uint32_t* weighed) {
  constexpr std::size_t registers = sizeof(ChessNetwork::Block) / sizeof(Shorts);
  const ChessNetwork::Block* rows = network.row(bucket, 0) + block;
  const std::size_t blocks = network.blocks;
  for (std::size_t index = 0; index < views.size(); ++index) {
    const View& view = views[index];
    Shorts sums[registers] = {};
    for (const std::size_t feature : std::span(view.features).first(view.pieces)) {
      const auto* row = reinterpret_cast<const Shorts*>(&rows[feature * blocks]);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < registers; ++i) sums[i] += row[i];
    }
    ChessNetwork::Block clipped;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < registers; ++i) reinterpret_cast<Shorts*>(&clipped)[i] = sums[i];
    for (std::int16_t& unit : clipped) {
      unit = std::min<std::int16_t>(std::max<std::int16_t>(unit, 0), ChessNetwork::hidden_unit);
    }
    const ChessNetwork::Block& weights = network.output[view.output_row * blocks + block];
    std::int32_t total = 0;
    for (std::size_t i = 0; i < clipped.size(); ++i) {
      total += static_cast<std::int16_t>(clipped[i] * weights[i]) * clipped[i];
    }
    weighed[view.sample] += total;
    for (std::size_t tile = 0; tile < tiles_per_block; ++tile) {
      Activations& to = kept[tile * views.size() + index];
      for (std::size_t i = 0; i < tile_width; ++i) {
        to[i] = static_cast<std::uint8_t>(clipped[tile * tile_width + i]);
      }
    }
  }
}

/// `weights` are the output's, as parts of 1.
SIXFOLD_VECTOR_CLONES void through_output(std::span<const View> views, const Activations* kept,
                                          const float* slopes,
                                          const ChessGradient::OutputTile& weights,
                                          ChessGradient::OutputTile& output, SumSlopes* of_sums) {
  constexpr float per_unit = 1.0F / ChessNetwork::hidden_unit;
  for (std::size_t index = 0; index < views.size(); ++index) {
    const View& view = views[index];
    const float slope = slopes[view.sample] * ChessNetwork::score_unit * per_unit;
    const Activations& soon = kept[std::min(index + prefetch_distance, views.size() - 1)];
    __builtin_prefetch(&soon.front());
    __builtin_prefetch(&soon.back());
    const Activations units = kept[index];
    const float* weight = weights[view.output_row].data();
    float* of_weight = output[view.output_row].data();
    alignas(Words) ChessGradient::TileRow of_units;
#pragma GCC ivdep
    for (std::size_t i = 0; i < tile_width; ++i) {
      const float unit = units[i];
      const float scaled = unit * slope;
      of_weight[i] += scaled * (unit * per_unit);
      const float of_unit = scaled * (weight[i] + weight[i]);
      of_units[i] = unit < ChessNetwork::hidden_unit ? of_unit : 0;
    }
    const auto* words = reinterpret_cast<const Words*>(&of_units);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < sizeof(SumSlopes) / sizeof(Words); ++i) {
      reinterpret_cast<Words*>(&of_sums[index])[i] =
          words[2 * i] >> 16 | (words[2 * i + 1] & 0xFFFF'0000);
    }
  }
}

/// Each feature sums the slopes of the views that have it, which needs no store for each.
SIXFOLD_VECTOR_CLONES void through_hidden(const Chunk& chunk, const SumSlopes* of_sums,
                                          ChessGradient::Tile& hidden) {
  for (std::size_t feature = 0; feature < ChessNetwork::features; ++feature) {
    const std::size_t end = chunk.starts[feature + 1];
    if (chunk.starts[feature] == end) continue;
    Floats totals[tile_width / float_lanes] = {};
    for (std::size_t at = chunk.starts[feature]; at < end; ++at) {
      const auto* words = reinterpret_cast<const Words*>(&of_sums[chunk.users[at]]);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < std::size(totals) / 2; ++i) {
        totals[2 * i] += reinterpret_cast<Floats>(words[i] << 16);
        // The lower half is left in, as it changes the upper by less than its rounding did.
        totals[2 * i + 1] += reinterpret_cast<Floats>(words[i]);
      }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < std::size(totals); ++i) {
      reinterpret_cast<Floats*>(&hidden[feature])[i] += totals[i];
    }
  }
}

std::span<const View> views_of(const std::vector<View>& views, std::size_t chunk) {
  const auto rest = std::span(views).subspan(chunk * Chunk::max_views);
  return rest.first(std::min(rest.size(), Chunk::max_views));
}

std::size_t chunks_of(const std::vector<View>& views) {
  return (views.size() + Chunk::max_views - 1) / Chunk::max_views;
}

}  // namespace

void ChessGradient::sort_views(const ChessNetwork& network, std::span<const ChessSample> samples) {
  for (Bucket& bucket : buckets_) bucket.views.clear();
  for (std::uint32_t index = 0; index < samples.size(); ++index) {
    const SamplePieces pieces = pieces_of(samples[index]);
    for (const unsigned side : {0, 1}) {
      const ChessNetwork::View seen = network.view(side == 0, pieces.kings[side]);
      View& view = buckets_[seen.bucket].views.emplace_back();
      view.sample = index;
      view.output_row = static_cast<std::uint8_t>(2 * ChessNetwork::phase(pieces.count) + side);
      view.pieces = static_cast<std::uint8_t>(pieces.count);
      for (std::size_t i = 0; i < view.features.size(); ++i) {
        const auto shifted = static_cast<std::uint8_t>(pieces.kinds[i] + 6 * side);
        const std::uint8_t kind = std::min<std::uint8_t>(shifted, shifted - 12);
        view.features[i] = static_cast<std::uint16_t>(seen.feature(kind, pieces.squares[i]));
      }
    }
  }
  for (Bucket& bucket : buckets_) {
    bucket.chunks.resize(std::max(bucket.chunks.size(), chunks_of(bucket.views)));
    for (std::size_t chunk = 0; chunk < chunks_of(bucket.views); ++chunk) {
      list_users(views_of(bucket.views, chunk), bucket.chunks[chunk]);
    }
  }
}

std::span<const int> ChessGradient::forward(const ChessNetwork& network,
                                            std::span<const ChessSample> samples) {
  sort_views(network, samples);
  weighed_.assign(samples.size(), 0);
  for (std::size_t index = 0; index < network.buckets(); ++index) {
    Bucket& bucket = buckets_[index];
    const std::size_t per_block = tiles_per_block * bucket.views.size();
    bucket.activations.resize(std::max(bucket.activations.size(), network.blocks * per_block));
    for (std::size_t block = 0; block < network.blocks; ++block) {
      activate(network, index, block, bucket.views, bucket.activations.data() + block * per_block,
               weighed_.data());
    }
  }
  scores_.resize(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    scores_[i] = network.score(phase_of(samples[i]), static_cast<std::int32_t>(weighed_[i]));
  }
  return scores_;
}

void ChessGradient::backward(const ChessNetwork& network, std::span<const float> slopes,
                             std::size_t bucket, std::size_t first_unit, Tile& hidden,
                             OutputTile& output) {
  OutputTile weights;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    const auto& block =
        network.output[row * network.blocks + first_unit / ChessNetwork::block_width];
    for (std::size_t i = 0; i < tile_width; ++i) {
      weights[row][i] = static_cast<float>(block[first_unit % ChessNetwork::block_width + i]) /
                        ChessNetwork::output_unit;
    }
  }
  std::ranges::fill(hidden, TileRow{});
  const auto& [views, chunks, activations] = buckets_[bucket];
  for (std::size_t chunk = 0; chunk < chunks_of(views); ++chunk) {
    const std::size_t first = first_unit / tile_width * views.size() + chunk * Chunk::max_views;
    through_output(views_of(views, chunk), &activations[first], slopes.data(), weights, output,
                   sum_slopes_.data());
    through_hidden(chunks[chunk], sum_slopes_.data(), hidden);
  }
}

}  // namespace sixfold::training
