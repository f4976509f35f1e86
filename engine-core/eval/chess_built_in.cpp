#include "engine-core/eval/chess_network.hpp"

namespace sixfold::eval {

std::span<const unsigned char> chess_network_bytes();

const std::shared_ptr<const ChessNetwork>& ChessNetwork::built_in() {
  static const auto network = parse(chess_network_bytes()).value();
  return network;
}

}  // namespace sixfold::eval
