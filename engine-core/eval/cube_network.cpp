#include "engine-core/eval/cube_network.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

namespace sixfold::eval {

std::span<const unsigned char> cube_network_bytes();

namespace {

constexpr std::string_view magic = "SIXCUBE1";
constexpr std::size_t heads_size = sizeof(CubeNetwork::heads);
constexpr std::size_t file_size = magic.size() + heads_size + cube_rows * CubeNetwork::row_size;

class DirectCubeEvaluator final : public CubeEvaluator {
 public:
  explicit DirectCubeEvaluator(const CubeNetwork& network) : network_(network) {}

  void evaluate(const CubeBatch& batch, std::span<CubeScores> scores) override {
    evaluate_simd(network_, batch, scores);
  }

 private:
  const CubeNetwork& network_;
};

}  // namespace

Result<CubeNetwork> read_cube_network(std::span<const unsigned char> bytes) {
  if (bytes.size() < magic.size() || !std::ranges::equal(bytes.first(magic.size()), magic)) {
    return refuse(ErrorCode::invalid_file, "not a cube network of version 1");
  }
  if (bytes.size() != file_size) {
    return refuse(ErrorCode::invalid_file, "a cube network has " + std::to_string(file_size) +
                                               " bytes, not " + std::to_string(bytes.size()));
  }
  static_assert(std::endian::native == std::endian::little);
  CubeNetwork network;
  std::memcpy(network.heads.data(), &bytes[magic.size()], heads_size);
  network.weights.assign(bytes.begin() + magic.size() + heads_size, bytes.end());
  return network;
}

const CubeNetwork& built_in_cube_network() {
  static const CubeNetwork network = read_cube_network(cube_network_bytes()).value();
  return network;
}

std::shared_ptr<CubeEvaluator> make_cube_evaluator(const CubeNetwork& network) {
  return std::make_shared<DirectCubeEvaluator>(network);
}

}  // namespace sixfold::eval
