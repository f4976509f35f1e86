#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine-core/base/error.hpp"
#include "engine-core/base/huge_pages.hpp"
#include "engine-core/eval/chess_batch.hpp"

namespace sixfold::eval {

/// A network that scores chess positions, in integers alone.
///
/// Each side sums one row of `hidden` for every piece, from the bucket of rows that its king's
/// square chooses. Both sums, the mover's first, are clipped to 0..`hidden_unit`, squared and
/// weighed by the rows of `output` for the number of pieces. That total wraps around in 32 bits,
/// which only a score of a thousand pawns would need.
struct ChessNetwork {
  static constexpr std::size_t features = 768;  ///< In each bucket.
  static constexpr std::size_t block_width = 256;
  static constexpr std::size_t max_blocks = 4;
  static constexpr std::size_t max_buckets = 16;
  static constexpr std::size_t phases = 8;
  static constexpr int hidden_unit = 255;
  static constexpr int output_unit = 128;
  static constexpr int score_unit = 400;
  /// So that 32 rows, and a clipped sum times its weight, fit in 16 bits.
  static constexpr int max_hidden_weight = 1023;
  static constexpr int max_output_weight = 128;

  /// A row is `blocks` of these.
  struct alignas(64) Block : std::array<std::int16_t, block_width> {};

  /// By the king's rank, and its file from a to d.
  using KingBuckets = std::array<std::uint8_t, 32>;

  /// How one side sees the board: from its own edge, and with its king on files a to d.
  struct View {
    std::size_t bucket;
    unsigned flip;

    /// `kind` is the piece's type, and 6 more for the other side's.
    [[nodiscard]] std::size_t feature(unsigned kind, unsigned square) const {
      return kind * ChessBoard::squares + (square ^ flip);
    }
    bool operator==(const View&) const = default;
  };

  /// With all weights zero.
  ChessNetwork(std::size_t blocks, const KingBuckets& king_buckets);

  std::size_t blocks;
  KingBuckets king_buckets;
  HugeVector<Block> hidden;   ///< Rows by bucket and feature.
  std::vector<Block> output;  ///< Rows by phase and side.
  std::array<std::int32_t, phases> output_biases{};

  [[nodiscard]] std::size_t buckets() const { return hidden.size() / (features * blocks); }

  /// For a side that plays up the board, or else down it.
  [[nodiscard]] View view(bool upwards, unsigned king) const {
    const unsigned flip = (upwards ? 0 : 56) | (king % 8 >= 4 ? 7 : 0);
    return {king_buckets[(king ^ flip) / 8 * 4 + (king ^ flip) % 8], flip};
  }

  [[nodiscard]] const Block* row(std::size_t bucket, std::size_t feature) const {
    return &hidden[(bucket * features + feature) * blocks];
  }

  /// The mover's row, and after it the other side's.
  [[nodiscard]] const Block* output_rows(std::size_t phase) const {
    return &output[phase * 2 * blocks];
  }

  /// `pieces` counts both kings, and is at most 32.
  static constexpr std::size_t phase(int pieces) {
    return static_cast<std::size_t>(pieces - 1) / 4;
  }

  /// For the side to move, in hundredths of a pawn, from the weighed sum of both sides' squares.
  [[nodiscard]] int score(std::size_t phase, std::int32_t weighed) const {
    constexpr std::int64_t one = hidden_unit * hidden_unit * output_unit;
    return static_cast<int>((std::int64_t{output_biases[phase]} + weighed) * score_unit / one);
  }

  /// Reads version 1 or 2 of the file. Refuses any other, and weights that are too large.
  static Result<std::shared_ptr<const ChessNetwork>> parse(std::span<const unsigned char> file);
  static Result<std::shared_ptr<const ChessNetwork>> load(const std::string& path);
  static const std::shared_ptr<const ChessNetwork>& built_in();

  /// The bytes of version 2.
  [[nodiscard]] std::string file() const;
};

/// The arithmetic on rows of `blocks` blocks. Every set gives the same numbers. `to` may be `from`.
struct ChessKernels {
  using Block = ChessNetwork::Block;
  using Rows = std::span<const Block* const>;

  void (*move)(std::size_t blocks, Block* to, const Block* from, const Block* added,
               const Block* removed);
  void (*capture)(std::size_t blocks, Block* to, const Block* from, const Block* added,
                  const Block* removed, const Block* victim);
  /// Changes `cached` by any number of rows, and copies it.
  void (*refresh)(std::size_t blocks, Block* to, Block* cached, Rows added, Rows removed);
  std::int32_t (*weigh)(std::size_t blocks, const Block* mover, const Block* other,
                        const Block* output_rows);

  static const ChessKernels& scalar();

  /// For the widest SIMD instructions of this CPU.
  static const ChessKernels& fastest();
};

/// The reference for whole boards. `scores` has room for each.
void evaluate_scalar(const ChessNetwork& network, std::span<const ChessBoard> boards,
                     std::span<std::int32_t> scores);

/// The same numbers, by the instructions that `simd_name` gives.
void evaluate_simd(const ChessNetwork& network, std::span<const ChessBoard> boards,
                   std::span<std::int32_t> scores);

/// Runs `evaluate_simd` on the calling thread.
std::shared_ptr<ChessEvaluator> make_chess_evaluator(std::shared_ptr<const ChessNetwork> network);

}  // namespace sixfold::eval
