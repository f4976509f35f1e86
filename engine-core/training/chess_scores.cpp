// The program `sixfold-chess-scores`, with which the trainer checks an exported network. It reads
// samples on standard input and prints the network's score for each.
#include <iostream>

#include "engine-core/base/try.hpp"
#include "engine-core/chess/engine/accumulator_stack.hpp"
#include "engine-core/training/chess_sample.hpp"

namespace sixfold::training {
namespace {

Result<void> print_scores(const std::shared_ptr<const eval::ChessNetwork>& network) {
  chess::AccumulatorStack stack(network, 0);
  for (ChessSample sample; std::cin.read(reinterpret_cast<char*>(sample.data()), sizeof sample);) {
    TRY_ASSIGN(const auto position, position_of(sample));
    stack.reset();
    std::cout << stack.score(position) << '\n';
  }
  return {};
}

}  // namespace
}  // namespace sixfold::training

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: sixfold-chess-scores NETWORK <SAMPLES\n";
    return 2;
  }
  const auto done =
      sixfold::eval::ChessNetwork::load(argv[1]).and_then(sixfold::training::print_scores);
  if (!done) std::cerr << "sixfold-chess-scores: " << done.error().message << '\n';
  return done ? 0 : 2;
}
