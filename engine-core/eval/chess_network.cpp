#include "engine-core/eval/chess_network.hpp"

#include <algorithm>
#include <utility>

namespace sixfold::eval {

namespace {

class DirectChessEvaluator final : public ChessEvaluator {
 public:
  explicit DirectChessEvaluator(std::shared_ptr<const ChessNetwork> network)
      : network_(std::move(network)) {}

  void evaluate(std::span<const ChessBoard> boards, std::span<std::int32_t> scores) override {
    evaluate_simd(*network_, boards, scores);
  }

 private:
  std::shared_ptr<const ChessNetwork> network_;
};

}  // namespace

ChessNetwork::ChessNetwork(std::size_t blocks, const KingBuckets& king_buckets)
    : blocks(blocks),
      king_buckets(king_buckets),
      hidden((std::ranges::max(king_buckets) + 1U) * features * blocks),
      output(phases * 2 * blocks) {}

std::shared_ptr<ChessEvaluator> make_chess_evaluator(std::shared_ptr<const ChessNetwork> network) {
  return std::make_shared<DirectChessEvaluator>(std::move(network));
}

}  // namespace sixfold::eval
