#include "engine-core/training/chess_learner.hpp"

#include <algorithm>
#include <cmath>
#include <istream>
#include <ostream>

#include "engine-core/base/random.hpp"
#include "engine-core/training/vector_clones.hpp"

namespace sixfold::training {
namespace {

using eval::ChessNetwork;
using Row = ChessLearner::Row;
using TileRow = ChessGradient::TileRow;

constexpr float score_per_logit = 160;
constexpr float score_per_expectation = 6000;

constexpr float mean_kept = 0.9F;
constexpr float mean_square_kept = 0.998F;
/// Added to each slope, so that the moments of a weight that is never used do not fade into
/// denormal numbers, which are slow. It is far below the square root of `least_mean_square`.
constexpr float least_slope = 1e-15F;
constexpr float least_mean_square = 1e-14F;
constexpr float weight_decay = 0.02F;
/// Of a row's own step, beside the shared one. A larger share learns more of the samples by heart.
constexpr float own_share = 0.4F;

constexpr int first_hidden_spread = 14;  ///< The first weights, in the network's integers.
constexpr int first_bias = 25;
constexpr int first_output_spread = 8;

constexpr std::size_t output_rows = 2 * ChessNetwork::phases;

/// A side has one king, so the rows of its squares share one step, and serve as the biases.
std::size_t shared_feature(std::size_t feature) {
  constexpr std::size_t squares = eval::ChessBoard::squares;
  return feature / squares == chess::king ? chess::king * squares : feature;
}

bool can_occur(const ChessNetwork& network, std::size_t bucket, std::size_t feature) {
  const std::size_t kind = feature / eval::ChessBoard::squares;
  const auto square = static_cast<chess::Square>(feature % eval::ChessBoard::squares);
  if (kind == chess::king) return network.view(true, square) == ChessNetwork::View{bucket, 0};
  return kind % eval::ChessBoard::types != chess::pawn || chess::rank_of(square) % 7 != 0;
}

[[gnu::always_inline]] inline float adam(Row& row, std::size_t i, float slope) {
  slope += least_slope;
  row.mean[i] += (1 - mean_kept) * (slope - row.mean[i]);
  row.mean_square[i] += (1 - mean_square_kept) * (slope * slope - row.mean_square[i]);
  return -row.mean[i] / std::sqrt(row.mean_square[i] + least_mean_square);
}

/// How a kind of weight is stored: the integer for 1, and the largest.
struct Scale {
  float unit;
  float largest;
};
constexpr Scale hidden_scale{ChessNetwork::hidden_unit, ChessNetwork::max_hidden_weight};
constexpr Scale output_scale{ChessNetwork::output_unit, ChessNetwork::max_output_weight};

SIXFOLD_VECTOR_CLONES void step_weights(Row& __restrict row, const TileRow& __restrict slopes,
                                        const Row& __restrict shared,
                                        TileRow& __restrict shared_slopes, float rate, Scale scale,
                                        std::int16_t* __restrict rounded) {
  const float limit = scale.largest / scale.unit;
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    const float change =
        own_share * adam(row, i, slopes[i]) + shared.values[i] - weight_decay * row.values[i];
    row.values[i] = std::min(std::max(row.values[i] + rate * change, -limit), limit);
    rounded[i] = static_cast<std::int16_t>(std::nearbyint(row.values[i] * scale.unit));
    shared_slopes[i] += slopes[i];
  }
}

/// Works out the next shared step, and clears the slopes.
SIXFOLD_VECTOR_CLONES void step_shared(Row& __restrict row, TileRow& __restrict slopes) {
  for (std::size_t i = 0; i < slopes.size(); ++i) row.values[i] = adam(row, i, slopes[i]);
  slopes = {};
}

float expected_result(int score) {
  return 1 / (1 + std::exp(static_cast<float>(-score) / score_per_logit));
}

}  // namespace

float expectation(int score) {
  return expected_result(score) + static_cast<float>(score) / score_per_expectation;
}

ChessLearner::ChessLearner(std::size_t blocks, const ChessNetwork::KingBuckets& king_buckets,
                           std::uint64_t seed)
    : network_(blocks, king_buckets),
      hidden_(tiles() * network_.buckets() * ChessNetwork::features),
      output_(tiles() * output_rows),
      shared_hidden_(tiles() * ChessNetwork::features),
      shared_output_(tiles() * 2) {
  // Rows that share their steps start alike.
  const auto fill = [](Row& row, std::int16_t* rounded, Random random, int middle, int spread,
                       Scale scale) {
    for (float& value : row.values) {
      *rounded = static_cast<std::int16_t>(middle + random.below(2 * spread + 1) - spread);
      value = static_cast<float>(*rounded++) / scale.unit;
    }
  };
  const std::size_t hidden_rows = hidden_.size() / tiles();
  for (std::size_t tile = 0; tile < tiles(); ++tile) {
    const std::uint64_t tile_seed = split_mix(seed, tile);
    for (std::size_t row = 0; row < hidden_rows; ++row) {
      const std::size_t feature = shared_feature(row % ChessNetwork::features);
      const int middle = feature / eval::ChessBoard::squares == chess::king ? first_bias : 0;
      fill(hidden_[tile * hidden_rows + row], units_of(network_.hidden, row, tile),
           Random(split_mix(tile_seed, feature)), middle, first_hidden_spread, hidden_scale);
    }
    for (std::size_t row = 0; row < output_rows; ++row) {
      fill(output_[tile * output_rows + row], units_of(network_.output, row, tile),
           Random(split_mix(~tile_seed, row % 2)), 0, first_output_spread, output_scale);
    }
  }
}

double ChessLearner::learn(std::span<const ChessSample> batch, float rate) {
  const std::span<const int> scores = gradient_.forward(network_, batch);
  slopes_.resize(batch.size());
  double squares = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const float error = expectation(scores[i]) - expectation(score_of(batch[i]));
    const float result = expected_result(scores[i]);
    // The loss is the error to the power of 2.5, since a search seeks out the largest errors.
    slopes_[i] = error * std::sqrt(std::abs(error)) *
                 (result * (1 - result) / score_per_logit + 1 / score_per_expectation);
    squares += error * error;
  }
  for (std::size_t tile = 0; tile < tiles(); ++tile) learn_tile(tile, rate);
  learn_biases(batch, rate);
  ++steps_;
  return squares / static_cast<double>(batch.size());
}

void ChessLearner::learn_tile(std::size_t tile, float rate) {
  constexpr std::size_t features = ChessNetwork::features;
  ChessGradient::Tile& of_hidden = scratch_[0];
  ChessGradient::Tile& of_shared = scratch_[1];
  ChessGradient::OutputTile of_output{};
  const std::size_t hidden_rows = hidden_.size() / tiles();
  for (std::size_t bucket = 0; bucket < network_.buckets(); ++bucket) {
    gradient_.backward(network_, slopes_, bucket, tile * ChessGradient::tile_width, of_hidden,
                       of_output);
    for (std::size_t feature = 0; feature < features; ++feature) {
      const std::size_t row = bucket * features + feature;
      if (!can_occur(network_, bucket, feature)) {
        // Zeros make the file a tenth smaller once it is compressed.
        std::fill_n(units_of(network_.hidden, row, tile), ChessGradient::tile_width, 0);
        continue;
      }
      const std::size_t shared = shared_feature(feature);
      step_weights(hidden_[tile * hidden_rows + row], of_hidden[feature],
                   shared_hidden_[tile * features + shared], of_shared[shared], rate, hidden_scale,
                   units_of(network_.hidden, row, tile));
    }
  }
  for (std::size_t feature = 0; feature < features; ++feature) {
    step_shared(shared_hidden_[tile * features + feature], of_shared[feature]);
  }

  for (std::size_t row = 0; row < output_rows; ++row) {
    step_weights(output_[tile * output_rows + row], of_output[row],
                 shared_output_[tile * 2 + row % 2], of_shared[row % 2], rate, output_scale,
                 units_of(network_.output, row, tile));
  }
  for (const std::size_t side : {0, 1})
    step_shared(shared_output_[tile * 2 + side], of_shared[side]);
}

void ChessLearner::learn_biases(std::span<const ChessSample> batch, float rate) {
  constexpr float unit =
      ChessNetwork::hidden_unit * ChessNetwork::hidden_unit * ChessNetwork::output_unit;
  std::array<float, ChessNetwork::phases> slopes{};
  for (std::size_t i = 0; i < batch.size(); ++i) slopes[phase_of(batch[i])] += slopes_[i];
  for (std::size_t phase = 0; phase < slopes.size(); ++phase) {
    biases_.values[phase] += rate * adam(biases_, phase, slopes[phase] * ChessNetwork::score_unit);
    network_.output_biases[phase] = static_cast<std::int32_t>(biases_.values[phase] * unit);
  }
}

std::size_t ChessLearner::tiles() const {
  return network_.blocks * ChessNetwork::block_width / ChessGradient::tile_width;
}

std::int16_t* ChessLearner::units_of(std::span<ChessNetwork::Block> rows, std::size_t row,
                                     std::size_t tile) const {
  const std::size_t unit = tile * ChessGradient::tile_width;
  return &rows[row * network_.blocks + unit / ChessNetwork::block_width]
              [unit % ChessNetwork::block_width];
}

std::vector<std::span<std::byte>> ChessLearner::state() {
  const auto bytes = [](auto&& part) -> std::span<std::byte> {
    return std::as_writable_bytes(std::span(part));
  };
  return {bytes(std::span(&steps_, 1)),  bytes(hidden_),         bytes(output_),
          bytes(std::span(&biases_, 1)), bytes(shared_hidden_),  bytes(shared_output_),
          bytes(network_.hidden),        bytes(network_.output), bytes(network_.output_biases)};
}

void ChessLearner::save(std::ostream& stream) {
  for (const auto part : state()) {
    stream.write(reinterpret_cast<const char*>(part.data()), std::ssize(part));
  }
}

bool ChessLearner::restore(std::istream& stream) {
  for (const auto part : state())
    stream.read(reinterpret_cast<char*>(part.data()), std::ssize(part));
  return stream && stream.peek() == std::istream::traits_type::eof();
}

}  // namespace sixfold::training
