#include "wasm-client/networks.hpp"

#include <array>
#include <span>
#include <utility>

#include "engine-core/base/try.hpp"
#include "engine-core/eval/chess_network.hpp"
#include "engine-core/eval/cube_network.hpp"

namespace sixfold {
namespace {

using game::Family;

std::string& network_file(Family family) {
  static std::array<std::string, 2> files;
  return files[family == Family::chess ? 0 : 1];
}

std::span<const unsigned char> as_unsigned(const std::string& bytes) {
  return {reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()};
}

}  // namespace

// A native build compiles the files in as these functions.
namespace eval {

std::span<const unsigned char> chess_network_bytes() {
  return as_unsigned(network_file(Family::chess));
}

std::span<const unsigned char> cube_network_bytes() {
  return as_unsigned(network_file(Family::cube));
}

}  // namespace eval

bool wasm::has_network(Family family) { return !network_file(family).empty(); }

Result<void> wasm::load_network(Family family, std::string bytes) {
  if (has_network(family)) return {};
  if (family == Family::chess) {
    TRY(eval::ChessNetwork::parse(as_unsigned(bytes)));
  } else {
    TRY(eval::read_cube_network(as_unsigned(bytes)));
  }
  network_file(family) = std::move(bytes);
  return {};
}

}  // namespace sixfold
