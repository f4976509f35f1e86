#include "gpu/bench/seats.hpp"

#include <cstdio>
#include <latch>
#include <thread>

#include "engine-core/base/try.hpp"
#include "engine-core/cube/engine/search.hpp"
#include "gpu/bench/real_work.hpp"
#include "gpu/client.hpp"

namespace sixfold::gpu {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::uint64_t nodes_of_a_search = 200'000;
constexpr std::size_t children_of_a_loop = 8192;

struct alignas(128) Counter final : eval::CubeEvaluator {
  void evaluate(const eval::CubeBatch& batch, std::span<eval::CubeScores> scores) override {
    inner->evaluate(batch, scores);
    children += batch.ends.size();
  }

  std::shared_ptr<eval::CubeEvaluator> inner;
  std::uint64_t children = 0;
};

struct Seat {
  cube::Position position;
  Workload load;

  void think(bool searches, const std::shared_ptr<Counter>& counter,
             const std::atomic<bool>& stop) {
    const std::vector<Work> parts = load.work();
    while (!stop) {
      if (searches) {
        cube::search(position, {.nodes = nodes_of_a_search, .cancel = &stop},
                     {.evaluation = cube::Evaluation::network, .evaluator = counter});
        continue;
      }
      for (const Work& part : parts) {
        counter->evaluate(std::get<CubeWork>(part).batch, std::get<CubeWork>(part).scores);
      }
    }
  }
};

struct Route {
  const char* name;
  Farm* farm;  ///< Null for direct calls.
  double children = 0;
  double seconds = 0;
};

void run_round(std::span<Seat> seats, bool searches, Clock::duration time, Route& route) {
  std::atomic<bool> stop = false;
  std::latch ready(std::ssize(seats) + 1);
  std::vector<std::shared_ptr<Counter>> counters;
  std::vector<std::jthread> threads;
  for (Seat& seat : seats) {
    const auto& counter = counters.emplace_back(std::make_shared<Counter>());
    counter->inner = route.farm == nullptr
                         ? eval::make_cube_evaluator(eval::built_in_cube_network())
                         : std::make_shared<Client>(*route.farm, Share{.table = counters.size()});
    threads.emplace_back([&, counter] {
      ready.arrive_and_wait();
      seat.think(searches, counter, stop);
    });
  }
  const auto start = Clock::now();
  ready.count_down();
  std::this_thread::sleep_for(time);
  stop = true;
  threads.clear();
  route.seconds += static_cast<double>((Clock::now() - start) / 1.0s);
  for (const auto& counter : counters) route.children += static_cast<double>(counter->children);
}

}  // namespace

Result<void> bench_seats(const FarmOptions& options, std::optional<Backend> queued_on,
                         const SeatsBench& bench) {
  FarmOptions queueing = options;
  queueing.backend = queued_on;
  queueing.in_place = {};
  TRY_ASSIGN(const auto farm, Farm::start(options));
  TRY_ASSIGN(const auto queued, Farm::start(queueing));

  const Workload load = real_workload(Job::cube, children_of_a_loop);
  std::vector<Seat> seats;
  seats.reserve(bench.seats);
  for (int seat = 0; seat < bench.seats; ++seat) seats.push_back({middle_game(seat), load});

  std::puts(bench.csv ? "load,route,seats,per_second,share"
                      : "load         route    seats  M children/s  of direct");
  for (const bool searches : {true, false}) {
    std::array routes{Route{"direct", nullptr}, Route{"farm", farm.get()},
                      Route{"queued", queued.get()}};
    // In turns, so that a change in the machine's speed falls on all alike.
    for (int round = 0; round < (bench.quick ? 1 : 8); ++round) {
      for (Route& route : routes) run_round(seats, searches, bench.quick ? 100ms : 400ms, route);
    }
    for (const Route& route : routes) {
      const char* load_name = searches ? "searches" : "evaluations";
      const double rate = route.children / route.seconds;
      const double share = rate / (routes[0].children / routes[0].seconds);
      if (bench.csv) {
        std::printf("%s,%s,%d,%.0f,%.3f\n", load_name, route.name, bench.seats, rate, share);
      } else {
        std::printf("%-12s %-8s %5d %13.2f %9.0f%%\n", load_name, route.name, bench.seats,
                    rate / 1e6, 100 * share);
      }
    }
  }
  for (const Farm* each : {farm.get(), queued.get()}) {
    const FarmStatus status = each->status();
    if (status.device_failed) return refuse(ErrorCode::engine_failed, status.fallback);
  }
  return {};
}

}  // namespace sixfold::gpu
