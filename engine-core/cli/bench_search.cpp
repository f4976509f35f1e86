#include <array>
#include <chrono>
#include <format>
#include <iostream>

#include "engine-core/base/try.hpp"
#include "engine-core/chess/engine/engine.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/uci/client.hpp"
#include "engine-core/cli/bench.hpp"
#include "gpu/bench/batches.hpp"
#include "gpu/client.hpp"

namespace sixfold::cli {
namespace {

struct SearchCase {
  std::string_view name;
  std::string_view fen;
};

constexpr auto search_cases = std::to_array<SearchCase>({
    {"start", chess::start_fen},
    {"open-game", "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9"},
    {"isolani", "r1bq1rk1/pp2bppp/2n1pn2/8/3P4/2NB1N2/PP3PPP/R1BQR1K1 w - - 3 11"},
    {"locked", "r1bq1rk1/ppp1n1bp/3p1np1/3Pp3/2P1Pp2/2NN1P2/PP1BB1PP/R2Q1RK1 w - - 0 13"},
    {"race", "2rq1rk1/pp1bppb1/3p1np1/4n2p/3NP2P/1BN1BP2/PPPQ2P1/2KR3R w - - 0 13"},
    {"hanging", "2rr2k1/pb2qppp/5n2/2pp4/8/1PN1P1P1/P1Q2PBP/2RR2K1 b - - 2 19"},
    {"imbalance", "3r2k1/1p3pp1/p1n1b2p/8/2P5/1P2Q2P/P4PP1/6K1 w - - 0 28"},
    {"minors", "8/1p2kpp1/p1n1p2p/8/1P2P3/P3BP2/4K1PP/8 w - - 1 31"},
    {"queens", "8/5pk1/3q2p1/7p/P6P/4Q1P1/5PK1/8 b - - 4 41"},
    {"rooks", "8/5pk1/R5p1/P6p/7P/6P1/r4PK1/8 w - - 2 43"},
    {"pawns", "8/pp3k2/4p1p1/3p3p/3P1P1P/2P1K3/PP6/8 w - - 0 36"},
    {"promotion", "8/1P4k1/6p1/3N4/8/2p3PK/1r6/4R3 w - - 0 52"},
});

constexpr int full_depth = 13;
constexpr int quick_depth = 7;

struct SearchMeasurement {
  std::uint64_t nodes = 0;
  double seconds = 0;

  [[nodiscard]] double per_second() const { return static_cast<double>(nodes) / seconds; }

  void add(const SearchMeasurement& other) {
    nodes += other.nodes;
    seconds += other.seconds;
  }
};

/// Every position starts with empty tables, so that its count does not depend on the others.
template <class Engine>
Result<SearchMeasurement> measure(Engine& engine, const chess::History& history, int depth,
                                  const auto&... search_options) {
  engine.new_game();
  const auto start = std::chrono::steady_clock::now();
  const Result<SearchResult> result = engine.search(history, {.depth = depth}, search_options...);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (!result) return std::unexpected(result.error());
  return SearchMeasurement{result->nodes, taken.count()};
}

/// `peer` has no time in it if there is none.
void print_row(std::string_view name, int depth, const SearchMeasurement& own,
               const SearchMeasurement& peer, bool csv) {
  std::string row =
      csv ? std::format("{},{}", name, depth) : std::format("{:10} {:5}", name, depth);
  for (const SearchMeasurement& each : {own, peer}) {
    if (each.seconds == 0) {
      row += csv ? ",,," : "";
    } else if (csv) {
      row += std::format(",{},{:.6f},{:.0f}", each.nodes, each.seconds, each.per_second());
    } else {
      row +=
          std::format(" {:11} {:8.3f} {:10.2f}", each.nodes, each.seconds, each.per_second() / 1e6);
    }
  }
  std::cout << row << '\n' << std::flush;
}

}  // namespace

Result<void> bench_search(const BenchOptions& options) {
  const auto peer = find_peer(
      options.peer, [](const std::string& program) { return uci::Client::start({program}); });
  if (!peer) return std::unexpected(peer.error());
  if (*peer) tell("the peer is " + (*peer)->name() + "; its depths and nodes are not like ours");

  if (options.csv) {
    std::cout
        << "position,depth,nodes,seconds,per_second,peer_nodes,peer_seconds,peer_per_second\n";
  } else {
    std::cout << "position   depth       nodes  seconds  M nodes/s"
              << (*peer ? "  peer nodes  seconds  M nodes/s\n" : "\n");
  }
  const int depth = options.quick ? quick_depth : full_depth;
  chess::Engine engine;
  SearchMeasurement own_total;
  SearchMeasurement peer_total;
  for (const SearchCase& bench : search_cases) {
    const chess::History history(chess::parse_fen(bench.fen).value());
    const SearchMeasurement own = measure(engine, history, depth).value();
    TRY_ASSIGN(const auto theirs, *peer ? measure(**peer, history, depth) : SearchMeasurement{});
    print_row(bench.name, depth, own, theirs, options.csv);
    own_total.add(own);
    peer_total.add(theirs);
  }
  print_row("total", depth, own_total, peer_total, options.csv);
  return {};
}

Result<void> bench_ordering(const BenchOptions& options) {
  TRY_ASSIGN(const auto farm,
             gpu::Farm::start({.backend = options.backend, .module = options.module}));
  tell(gpu::describe(farm->status()));
  gpu::Client client(*farm, {});

  std::cout << (options.csv ? "position,depth,nodes,seconds,per_second,ordered_nodes,"
                              "ordered_seconds,ordered_per_second\n"
                            : "position   depth       nodes  seconds  M nodes/s"
                              "     ordered  seconds  M nodes/s\n");
  chess::Engine engine;
  for (const int depth : options.quick ? std::vector{quick_depth} : std::vector{4, 8, full_depth}) {
    SearchMeasurement plain_total;
    SearchMeasurement ordered_total;
    for (const SearchCase& bench : search_cases) {
      const chess::History history(chess::parse_fen(bench.fen).value());
      const SearchMeasurement plain = measure(engine, history, depth).value();
      const SearchMeasurement ordered =
          measure(engine, history, depth, chess::SearchOptions{.evaluator = &client}).value();
      print_row(bench.name, depth, plain, ordered, options.csv);
      plain_total.add(plain);
      ordered_total.add(ordered);
    }
    print_row("total", depth, plain_total, ordered_total, options.csv);
  }
  return {};
}

}  // namespace sixfold::cli
