#pragma once

#include <memory>
#include <string>

#include "engine-core/base/error.hpp"
#include "engine-core/chess/position.hpp"

namespace sixfold::training {

/// The teacher: the network that Stockfish 15.1 writes with `export_net`. Running it here labels a
/// position in two microseconds, far sooner than asking the program.
class StockfishNetwork {
 public:
  static Result<StockfishNetwork> load(const std::string& path);

  StockfishNetwork(StockfishNetwork&&) noexcept;
  StockfishNetwork& operator=(StockfishNetwork&&) noexcept;
  ~StockfishNetwork();

  /// For the side to move, as that program's `eval` gives it under "NNUE evaluation": 100 is a lead
  /// that wins half of its games. It is quickest for positions like the ones before.
  int score(const chess::Position& position);

 private:
  struct State;
  explicit StockfishNetwork(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace sixfold::training
