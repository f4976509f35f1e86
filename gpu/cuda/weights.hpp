#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "gpu/cuda/kernels.hpp"

// The networks' numbers, in the orders in which the kernels read them.
namespace sixfold::cuda {

inline std::size_t chess_width(const SixfoldSetup& setup) {
  return std::size_t{setup.chess_blocks} * SIXFOLD_CHESS_BLOCK_WIDTH;
}

inline std::vector<std::int32_t> paired_units(const SixfoldSetup& setup) {
  std::vector<std::int32_t> pairs(chess_width(setup) / 2 * setup.chess_buckets *
                                  SIXFOLD_CHESS_FEATURES);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    pairs[i] = setup.chess_hidden[2 * i + 1] * 65536 + setup.chess_hidden[2 * i];
  }
  return pairs;
}

inline std::vector<ChessPhase> chess_phases(const SixfoldSetup& setup) {
  std::vector<ChessPhase> phases(SIXFOLD_CHESS_PHASES);
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    const std::int16_t* weights = setup.chess_output + phase * 2 * chess_width(setup);
    const auto sum = std::accumulate(weights, weights + 2 * chess_width(setup), std::uint32_t{0});
    phases[phase] = {.bias = setup.chess_biases[phase], .offset = square_offset * sum};
  }
  return phases;
}

inline unsigned tiles_for(unsigned units) { return (units + tile_units - 1) / tile_units; }

/// With zeros up to a whole tile.
inline std::vector<std::int32_t> padded_biases(const SixfoldCubeLayer& layer) {
  std::vector<std::int32_t> biases(std::size_t{tiles_for(layer.outputs)} * tile_units);
  std::copy_n(layer.biases, layer.outputs, biases.begin());
  return biases;
}

/// Words of four weights, by the output's tile, the input's tile, the half of a lane's inputs, the
/// lane, and the product. In a product, lane 4c + t gives the weights of column c for the inputs
/// that the lanes 4r + t hold, and those lanes get the sums of columns 2t and 2t + 1. So column c
/// of product p must be output 8(c / 2) + 2p + c % 2.
inline std::vector<std::int8_t> arrange_weights(const SixfoldCubeLayer& layer) {
  constexpr std::size_t tile_words = tile_units * tile_units / 4;
  const std::size_t input_tiles = tiles_for(layer.inputs);
  std::vector<std::int8_t> arranged(tiles_for(layer.outputs) * input_tiles * tile_words * 4);
  for (std::size_t word = 0; word < arranged.size() / 4; ++word) {
    const std::size_t product = word % 4;
    const std::size_t part = word / 4 % 4;
    const std::size_t column = word / 16 % 8;
    const std::size_t half = word / 128 % 2;
    const std::size_t tile = word / tile_words;
    const std::size_t input = tile % input_tiles * tile_units + 8 * part + 4 * half;
    const std::size_t output =
        tile / input_tiles * tile_units + 8 * (column / 2) + 2 * product + column % 2;
    if (output >= layer.outputs) continue;
    std::copy_n(layer.weights + (input / 4 * layer.outputs + output) * 4, 4, &arranged[4 * word]);
  }
  return arranged;
}

}  // namespace sixfold::cuda
