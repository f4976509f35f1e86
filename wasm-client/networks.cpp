#include "wasm-client/networks.hpp"

#include <memory>
#include <span>
#include <utility>

#include "engine-core/base/try.hpp"
#include "engine-core/eval/chess_network.hpp"
#include "engine-core/eval/cube_network.hpp"

namespace sixfold {
namespace {

using game::Family;

struct Networks {
  std::shared_ptr<const eval::ChessNetwork> chess;
  std::string cube_file;
};

Networks& networks() {
  static Networks given;
  return given;
}

std::span<const unsigned char> as_unsigned(const std::string& bytes) {
  return {reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()};
}

}  // namespace

// A native build compiles the files in behind these functions.
namespace eval {

const std::shared_ptr<const ChessNetwork>& ChessNetwork::built_in() { return networks().chess; }

std::span<const unsigned char> cube_network_bytes() { return as_unsigned(networks().cube_file); }

}  // namespace eval

bool wasm::has_network(Family family) {
  return family == Family::chess ? networks().chess != nullptr : !networks().cube_file.empty();
}

Result<void> wasm::load_network(Family family, std::string bytes) {
  if (has_network(family)) return {};
  if (family == Family::chess) {
    TRY_ASSIGN(networks().chess, eval::ChessNetwork::parse(as_unsigned(bytes)));
  } else {
    TRY(eval::read_cube_network(as_unsigned(bytes)));
    networks().cube_file = std::move(bytes);
  }
  return {};
}

}  // namespace sixfold
