#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine-core/eval/chess_network.hpp"
#include "engine-core/training/chess_sample.hpp"

namespace sixfold::training {

/// A batch's way through the chess network and back.
///
/// Training waits on memory, so it goes by tiles: a few units of one bucket's rows, which stay in
/// the cache while all the batch's positions with that bucket pass. The way forward uses the
/// integer weights, so nothing is lost to rounding afterwards.
class ChessGradient {
 public:
  static constexpr std::size_t tile_width = 128;
  using TileRow = std::array<float, tile_width>;
  struct alignas(64) Tile : std::array<TileRow, eval::ChessNetwork::features> {};
  /// By phase and side.
  struct alignas(64) OutputTile : std::array<TileRow, eval::ChessNetwork::phases * 2> {};

  /// The network's scores, which are those of `evaluate_scalar`.
  std::span<const int> forward(const eval::ChessNetwork& network,
                               std::span<const ChessSample> samples);

  /// From the loss's slope at each of those scores, sets its slope at the hidden weights of one
  /// bucket, for the tile of units from `first_unit`, and adds to that at their output weights. A
  /// weight of 1 is the network's `hidden_unit` or `output_unit`.
  void backward(const eval::ChessNetwork& network, std::span<const float> slopes,
                std::size_t bucket, std::size_t first_unit, Tile& hidden, OutputTile& output);

  /// One side's view of one sample.
  struct View {
    std::uint32_t sample;
    std::uint8_t output_row;
    std::uint8_t pieces;
    std::array<std::uint16_t, eval::ChessBoard::most_pieces> features;
  };

  /// Some views of one bucket, with a list for each feature of those that have it.
  struct Chunk {
    static constexpr std::size_t max_views = 1536;

    std::array<std::uint16_t, eval::ChessNetwork::features + 1> starts;
    std::array<std::uint16_t, max_views * eval::ChessBoard::most_pieces> users;
  };

  struct alignas(64) Activations : std::array<std::uint8_t, tile_width> {};

  /// Slopes at a tile's sums, as the upper halves of floats, two to a word.
  struct alignas(64) SumSlopes : std::array<std::uint32_t, tile_width / 2> {};

 private:
  struct Bucket {
    std::vector<View> views;
    std::vector<Chunk> chunks;
    HugeVector<Activations> activations;  ///< By tile and view.
  };

  void sort_views(const eval::ChessNetwork& network, std::span<const ChessSample> samples);

  std::array<Bucket, eval::ChessNetwork::max_buckets> buckets_;
  std::vector<SumSlopes> sum_slopes_{Chunk::max_views};
  std::vector<std::uint32_t> weighed_;
  std::vector<int> scores_;
};

}  // namespace sixfold::training
