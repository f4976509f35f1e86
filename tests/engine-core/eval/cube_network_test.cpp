#include "engine-core/eval/cube_network.hpp"

#include <algorithm>
#include <random>
#include <string>
#include <utility>

#include <doctest/doctest.h>

namespace sixfold::eval {
namespace {

struct Request {
  int head = 0;
  std::vector<CubeInput> parent;
  std::vector<CubeInput> changes;
  std::vector<std::uint32_t> ends;

  template <class Evaluate>
  std::vector<CubeScores> by(Evaluate evaluate, const CubeNetwork& network) const {
    std::vector<CubeScores> scores(ends.size());
    evaluate(network, {head, parent, changes, ends}, scores);
    return scores;
  }
};

Request random_request(std::mt19937& random, int children, int largest_count) {
  const auto input = [&] {
    const int count = static_cast<int>(random() % (2 * largest_count + 1)) - largest_count;
    return CubeInput{static_cast<std::uint16_t>(random() % cube_rows),
                     static_cast<std::uint8_t>(random() % cube_sides),
                     static_cast<std::int8_t>(count)};
  };
  Request request{.head = static_cast<int>(random() % cube_heads)};
  std::generate_n(std::back_inserter(request.parent), 100, input);
  for (int child = 0; child < children; ++child) {
    std::generate_n(std::back_inserter(request.changes), random() % 8, input);
    request.ends.push_back(request.changes.size());
  }
  return request;
}

CubeNetwork blank_network() {
  return {.weights = std::vector<std::int8_t>(cube_rows * CubeNetwork::row_size)};
}

TEST_CASE("the cube network adds, clamps and rounds down as its header says") {
  CubeNetwork network = blank_network();
  network.heads[2].biases[3] = 100;
  network.heads[2].outputs[3] = -1536;
  network.weights[7 * CubeNetwork::row_size + 3] = 101;                        // For the owner.
  network.weights[7 * CubeNetwork::row_size + CubeNetwork::width + 3] = -120;  // For the next side.
  const Request request{2, {{7, 5, 1}}, {{7, 5, 9}, {7, 5, -1}}, {0, 1, 2}};
  const std::vector<CubeScores> expected = {{0, -150, -150, -150, -150, -302},
                                            {0, -150, -150, -150, -150, -767},
                                            {-150, -150, -150, -150, -150, -150}};
  CHECK(request.by(evaluate_scalar, network) == expected);
  CHECK(request.by(evaluate_simd, network) == expected);
}

TEST_CASE("SIMD gives the scalar cube scores at every batch size, even when sums wrap") {
  std::mt19937 random(1);
  CubeNetwork wild = blank_network();
  for (auto& weight : wild.weights) weight = static_cast<std::int8_t>(random());
  for (auto& head : wild.heads) {
    for (auto& bias : head.biases) bias = static_cast<std::int16_t>(random() % 600);
    for (auto& output : head.outputs) output = static_cast<std::int16_t>(random());
  }
  for (const CubeNetwork* network : {&std::as_const(wild), &built_in_cube_network()}) {
    for (const int children : {0, 1, 31, 32, 33, 1000}) {
      for (const int largest_count : {1, 127}) {
        const Request request = random_request(random, children, largest_count);
        CHECK(request.by(evaluate_simd, *network) == request.by(evaluate_scalar, *network));
      }
    }
  }
}

TEST_CASE("handing every fact to the next side hands every cube score to the next side") {
  std::mt19937 random(2);
  Request request = random_request(random, 1, 1);
  CubeScores expected = request.by(evaluate_simd, built_in_cube_network()).at(0);
  REQUIRE(expected[0] != expected[1]);
  std::ranges::rotate(expected, expected.end() - 1);
  for (auto* inputs : {&request.parent, &request.changes}) {
    for (CubeInput& input : *inputs) input.owner = (input.owner + 1) % cube_sides;
  }
  CHECK(request.by(evaluate_simd, built_in_cube_network()).at(0) == expected);
}

TEST_CASE("a cube network file of another kind or size is refused") {
  const auto refusal = [](std::string_view text) {
    const std::vector<unsigned char> bytes(text.begin(), text.end());
    return read_cube_network(bytes).error().message;
  };
  CHECK(refusal("") == "not a cube network of version 1");
  CHECK(refusal("SIXCUBE2 and more") == "not a cube network of version 1");
  CHECK(refusal("SIXCUBE1 cut") == "a cube network has 632392 bytes, not 12");
}

}  // namespace
}  // namespace sixfold::eval
