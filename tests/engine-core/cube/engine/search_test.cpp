// How the cube search keeps to its limits and reports.
#include "engine-core/cube/engine/search.hpp"

#include <set>

#include <doctest/doctest.h>

#include "engine-core/eval/cube_network.hpp"
#include "tests/engine-core/cube/positions.hpp"

namespace sixfold::cube::test {
namespace {

Position start_of(const SharedProfile& profile) {
  return start(profile->id, profile->lineups.front().sides.text());
}

/// Runs a check for each profile's start with each way of searching.
template <class Check>
void for_each_search(Check check) {
  for (const auto& profile : built_in_profiles()) {
    for (const EngineOptions& options : {EngineOptions{Method::best_reply, Evaluation::hand},
                                         {Method::max_n, Evaluation::hand},
                                         {Method::max_n, Evaluation::network}}) {
      CAPTURE(profile->id);
      CAPTURE(options.method);
      CAPTURE(options.evaluation);
      check(start_of(profile), options);
    }
  }
}

std::string summary(const SearchResult& result) {
  const SearchLine& line = result.lines.at(0);
  return joined(line.actions) + " " + std::to_string(line.score) + " " +
         std::to_string(result.nodes);
}

/// Stands in for a shared evaluator, and counts what it is asked.
struct CountingEvaluator : eval::CubeEvaluator {
  void evaluate(const eval::CubeBatch& batch) override {
    eval::evaluate_simd(*eval::built_in_cube_network(), batch);
    positions += batch.positions.size();
    cancel = ++batches >= cancel_at;
  }

  std::size_t batches = 0;
  std::size_t positions = 0;
  std::size_t cancel_at = 0;
  std::atomic<bool> cancel = false;
};

TEST_CASE("the cube search reports each depth, and distinct, playable lines, best first") {
  for_each_search([](const Position& position, const EngineOptions& options) {
    std::vector<int> depths;
    SearchLimits limits{.depth = 3, .top = 4};
    limits.on_progress = [&](const SearchResult& so_far) {
      depths.push_back(so_far.depth);
      CHECK(so_far.lines.size() == 4);
    };
    const auto result = search(position, limits, options);
    CHECK(depths == std::vector{1, 2, 3});
    CHECK(result.depth == 3);
    CHECK(result.depth_asked == 3);
    CHECK(result.selective_depth >= 2);
    CHECK_FALSE(result.timed_out);
    if (options.method == Method::max_n) CHECK(result.lines.at(0).actions.size() > 1);
    CHECK(std::ranges::is_sorted(result.lines, std::greater(), &SearchLine::score));
    std::set<std::string> firsts;
    for (const SearchLine& line : result.lines) {
      firsts.insert(line.actions.at(0));
      CHECK_NOTHROW(after(position, joined(line.actions)));
    }
    CHECK(firsts.size() == 4);
  });
}

TEST_CASE("a cube search gives as many lines as asked for and there are, at every level") {
  const auto position = at("training", "a11=1K 1 1 1 - - - -");
  for (int level = min_level; level <= max_level; ++level) {
    const SearchLimits limits{.depth = 3, .level = level, .top = 99};
    CHECK(search(position, limits).lines.size() == 7);
    CHECK(search(position, limits, {.evaluation = Evaluation::network}).lines.size() == 7);
  }
}

TEST_CASE("a cube search that is out of time or cancelled still has a considered answer") {
  const std::atomic<bool> cancelled = true;
  for_each_search([&](const Position& position, const EngineOptions& options) {
    for (const SearchLimits& limits :
         {SearchLimits{.time_ms = 0}, SearchLimits{.time_ms = 3}, SearchLimits{.nodes = 0},
          SearchLimits{.clock = SearchClock{.left_ms = 20}},
          SearchLimits{.depth = 30, .cancel = &cancelled}}) {
      const auto result = search(position, limits, options);
      CHECK(result.timed_out);
      CHECK(result.depth >= 1);
      CHECK(read_action(position, result.lines.at(0).actions.at(0)).has_value());
    }
  });
}

TEST_CASE("a cube search stops at its node limit, or by hand within a round of expansions") {
  for_each_search([](const Position& position, const EngineOptions& options) {
    const bool by_hand = options.evaluation == Evaluation::hand;
    const std::uint64_t limit = by_hand ? 20'000 : 301;
    const auto nodes = search(position, {.nodes = limit}, options).nodes;
    CHECK(nodes >= limit);
    CHECK(nodes <= limit + (by_hand ? 1500 : 0));
  });
}

TEST_CASE("a cube search that is cancelled asks for no further batch") {
  const auto evaluator = std::make_shared<CountingEvaluator>();
  evaluator->cancel_at = 50;
  const SearchLimits limits{.depth = 30, .cancel = &evaluator->cancel};
  CHECK(search(start("classic", "123456"), limits, {.evaluator = evaluator}).timed_out);
  CHECK(evaluator->batches == 50);
}

TEST_CASE("a node limit ends a cube search whose every line ends the game") {
  const auto position = at("asgard", "d41=5R,e41=6R 5 10 123456 - - - -", 10);
  for (const Evaluation evaluation : {Evaluation::hand, Evaluation::network}) {
    CHECK(search(position, {.nodes = 5000}, {.evaluation = evaluation}).nodes < 6000);
  }
}

TEST_CASE("cube searches that take turns on one thread find what each finds alone") {
  const SearchLimits limits{.nodes = 400};
  const std::array positions = {start("classic", "14v25v36"), start("rubik", "123456")};
  Search first(positions[0], limits);
  Search second(positions[1], limits);
  CountingEvaluator evaluator;
  for (std::vector waiting = {&first, &second}; !waiting.empty();) {
    std::erase_if(waiting, [&](Search* task) {
      const auto batch = task->advance();
      if (batch) evaluator.evaluate(*batch);
      return !batch;
    });
  }
  CHECK(summary(first.result()) == summary(search(positions[0], limits)));
  CHECK(summary(second.result()) == summary(search(positions[1], limits)));
  CHECK(evaluator.positions > 3 * evaluator.batches);
}

TEST_CASE("the network plays the laws that it has learnt, above the lowest levels") {
  const Position classic = start("classic", "135");
  CHECK(uses_network(classic, max_level));
  CHECK_FALSE(uses_network(classic, min_level));
  CHECK_FALSE(uses_network(classic, max_level, {.evaluation = Evaluation::hand}));
  CHECK_FALSE(uses_network(classic, max_level, {Method::best_reply}));
  CHECK_FALSE(uses_network(start("training", "1"), max_level));
  CHECK_FALSE(uses_network(start("classic/1", "123456"), max_level));
  CHECK(uses_network(start("classic/1", "123456"), min_level, {.evaluation = Evaluation::network}));

  Profile house = classic.profile();
  house.id = "house/1";
  CHECK(network_knows(house));
  ++house.lineups.back().core_points;
  CHECK_FALSE(network_knows(house));
}

TEST_CASE("the network's lines carry chances, and an examined action gets a line of its own") {
  const Position position = start("classic", "135");
  const Action poor = accepted(read_action(position, "e31e21"));
  const auto lines = search(position, {.nodes = 64}, {.examine = poor}).lines;
  REQUIRE(lines.size() == 2);
  CHECK(lines[1].actions.at(0) == "e31e21");
  const auto& chances = lines[0].chances;
  CHECK(chances.at(0) + chances.at(2) + chances.at(4) == doctest::Approx(1));
  CHECK(search(position, {.nodes = 64}, {.evaluation = Evaluation::hand}).lines[0].chances.empty());
}

TEST_CASE("below the top level, neither a memory nor larger batches change a cube search") {
  const Position position = start("classic", "14");
  SearchMemory memory;
  search(position, {.nodes = 300}, {}, &memory);
  const SearchLimits limits{.depth = 20, .level = max_level - 1};
  CHECK(summary(search(position, limits, {.batch = 64}, &memory)) ==
        summary(search(position, limits)));
}

TEST_CASE("a cube level stops at its own depth, repeats with one seed and varies with another") {
  const Position position = start("classic", "123456");
  for (int level = min_level; level < max_level; ++level) {
    const SearchLimits limits{.depth = 20, .level = level, .seed = 3};
    const auto result = search(position, limits);
    CHECK(result.depth == result.depth_asked);
    CHECK(result.depth < 6);
    CHECK(summary(search(position, limits)) == summary(result));
  }
  std::set<std::string> choices;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    choices.insert(search(position, {.level = 1, .seed = seed}).lines.at(0).actions.at(0));
  }
  CHECK(choices.size() > 2);
}

TEST_CASE("the greedy method looks one action ahead at any level") {
  const Position position = start("rubik", "123456");
  const auto result = search(position, {.depth = 5}, {Method::greedy});
  CHECK(result.nodes == position.actions().size());
  CHECK(summary(search(position, {.level = 1}, {Method::greedy})) == summary(result));
}

TEST_CASE("cube options are set by name, and a wrong one is refused with the choices") {
  EngineOptions options;
  CHECK(set_option(options, "method", "max-n").has_value());
  CHECK(set_option(options, "evaluation", "hand").has_value());
  CHECK(set_option(options, "method", "best").error().message.contains("best-reply, max-n"));
  CHECK(set_option(options, "hash", "1").error().message.contains("method and evaluation"));
  CHECK(set_option(options, "evalfile", "/").error().message.contains("cannot use the network /"));
  CHECK(options.method == Method::max_n);
  CHECK(options.evaluation == Evaluation::hand);
}

}  // namespace
}  // namespace sixfold::cube::test
