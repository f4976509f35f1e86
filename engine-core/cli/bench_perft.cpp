#include <algorithm>
#include <array>
#include <chrono>
#include <format>
#include <iostream>
#include <limits>
#include <random>

#include "engine-core/base/try.hpp"
#include "engine-core/cli/bench.hpp"
#include "engine-core/cli/command.hpp"
#include "engine-core/cli/peer.hpp"
#include "engine-core/game/game.hpp"

namespace sixfold::cli {
namespace {

struct Case {
  std::string_view rules;
  std::string_view name;
  int depth;  ///< One less with --quick.
  std::string_view position;
  int random_actions = 0;  ///< Played first, the same ones on every machine.
};

// Chess comes first, as the cube is measured against the peer's best speed in chess.
constexpr auto cases = std::to_array<Case>({
    {"chess", "start", 6},
    {"chess", "kiwipete", 5, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"},
    {"classic", "start", 4},
    {"classic", "round-11", 4, "", 60},
    {"classic", "round-31", 4, "", 180},
});

/// The fastest of these runs counts: whatever else the machine does can only slow one down.
constexpr int runs = 3;

struct Measurement {
  std::uint64_t nodes = 0;
  double seconds = std::numeric_limits<double>::infinity();

  [[nodiscard]] double per_second() const { return static_cast<double>(nodes) / seconds; }

  template <class Count>
  Result<void> run(const Count& count) {
    const auto start = std::chrono::steady_clock::now();
    const Result<std::uint64_t> counted = count();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    seconds = std::min(seconds, taken.count());
    return counted.transform([this](std::uint64_t found) { nodes = found; });
  }
};

Result<std::unique_ptr<game::Game>> prepare(const Case& bench) {
  auto game = game::find_rules(bench.rules).and_then([&bench](const game::Rules& rules) {
    return game::start({rules, std::string(bench.position), "", game::Setup::no_round_limit});
  });
  std::mt19937 random;
  for (int i = 0; game && i < bench.random_actions; ++i) {
    auto actions = (*game)->legal_actions();
    std::ranges::sort(actions, {}, &game::ActionView::action);
    TRY_ASSIGN(const auto step, (*game)->play(actions.at(random() % actions.size()).action));
  }
  return game;
}

struct Race {
  Measurement own;
  Measurement peer;
};

/// The two take turns, so that both meet the same load. `peer` may be null.
Result<Race> race(const game::Game& game, int depth, Peer* peer) {
  Race result;
  Result<void> status = peer != nullptr ? peer->set_position(game.position()) : Result<void>{};
  for (int round = 0; status && round < runs; ++round) {
    status = result.own.run([&] { return game.perft(depth); });
    if (peer != nullptr) status = result.peer.run([&] { return peer->perft(depth); });
  }
  if (!status) return std::unexpected(status.error());
  if (peer != nullptr && result.peer.nodes != result.own.nodes) {
    return refuse(
        ErrorCode::invalid_file,
        std::format("{} counts {} nodes where sixfold counts {}, at depth {} from {}", peer->name(),
                    result.peer.nodes, result.own.nodes, depth, game.position()));
  }
  return result;
}

void print_header(bool csv) {
  std::cout
      << (csv ? "rules,position,depth,nodes,seconds,per_second,peer_per_second,ratio\n"
              : "rules    position  depth        nodes  seconds  M nodes/s     peer  ratio\n");
}

/// `peer_speed` is 0 without a peer.
void print_row(const Case& bench, int depth, const Measurement& own, double peer_speed, bool csv) {
  const double speed = own.per_second();
  if (csv) {
    std::cout << std::format("{},{},{},{},{:.6f},{:.0f},", bench.rules, bench.name, depth,
                             own.nodes, own.seconds, speed)
              << (peer_speed > 0 ? std::format("{:.0f},{:.2f}", peer_speed, speed / peer_speed)
                                 : ",");
  } else {
    std::cout << std::format("{:8} {:9} {:5} {:12} {:8.3f} {:10.1f}", bench.rules, bench.name,
                             depth, own.nodes, own.seconds, speed / 1e6);
    if (peer_speed > 0) {
      std::cout << std::format(" {:8.1f} {:6.2f}", peer_speed / 1e6, speed / peer_speed);
    }
  }
  std::cout << '\n' << std::flush;
}

}  // namespace

Result<void> bench_perft(const BenchOptions& options) {
  TRY_ASSIGN(const auto peer, find_peer(options.peer, Peer::start));
  if (peer) tell("the peer is " + peer->name() + "; cube rows show its best speed in chess");

  print_header(options.csv);
  double best_peer_speed = 0;
  for (const Case& bench : cases) {
    const auto game = prepare(bench);
    if (!game) return std::unexpected(game.error());
    const bool chess = (*game)->setup().rules.family == game::Family::chess;
    const int depth = bench.depth - (options.quick ? 1 : 0);
    TRY_ASSIGN(const auto result, race(**game, depth, chess ? peer.get() : nullptr));
    best_peer_speed = std::max(best_peer_speed, result.peer.per_second());
    print_row(bench, depth, result.own, chess ? result.peer.per_second() : best_peer_speed,
              options.csv);
  }
  return {};
}

}  // namespace sixfold::cli
