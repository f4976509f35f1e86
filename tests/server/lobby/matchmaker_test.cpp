#include "server/lobby/matchmaker.hpp"

#include <algorithm>

#include <doctest/doctest.h>

using namespace sixfold;
using namespace sixfold::server;
using Names = std::vector<std::string>;

namespace {

Seek seek(const std::string& name, double rating, const std::string& rules = "chess") {
  const auto found = game::find_rules(rules).value();
  return {.account = {name, name, false},
          .standing = {rating},
          .table = {.setup = {found, "", found.lineups.front().sides}, .rated = true}};
}

/// Each table as its people's names in order, an AI as its level, and "!" if it is rated.
Names match(Matchmaker& matchmaker, Time now) {
  Names tables;
  for (const auto& table : matchmaker.match(now, 1)) {
    std::string text;
    for (const auto& [side, occupant] : table.seats) {
      const auto* ai = std::get_if<Ai>(&occupant);
      text += ai != nullptr ? std::to_string(ai->level) : std::get<Account>(occupant).name;
    }
    std::ranges::sort(text);
    tables.push_back(text + (table.rated ? "!" : ""));
  }
  return tables;
}

}  // namespace

TEST_CASE("the longest waiting gets the nearest rating, and the window widens for the rest") {
  Matchmaker matchmaker;
  for (const auto& each : {seek("a", 1500), seek("b", 1590), seek("c", 1520), seek("d", 1990)}) {
    matchmaker.add(each);
  }
  CHECK(match(matchmaker, 0) == Names{"ac!"});
  CHECK(match(matchmaker, 5999).empty());
  CHECK(match(matchmaker, 6000) == Names{"bd!"});
  CHECK(matchmaker.empty());
}

TEST_CASE("a range of ratings holds however long its seeker waits") {
  Matchmaker matchmaker;
  auto choosy = seek("a", 1500);
  choosy.rivals = {1550, 1600};
  for (auto each : {choosy, seek("b", 1500)}) {
    each.fill_after = 3'600'000;
    matchmaker.add(each);
  }
  CHECK(match(matchmaker, 60'000).empty());
  matchmaker.add(seek("c", 1600.4));
  CHECK(match(matchmaker, 60'000) == Names{"ac!"});
}

TEST_CASE("other rules, other clocks, a block, a cancelled seek and one's own seek never match") {
  Matchmaker matchmaker;
  auto timed = seek("c", 1500);
  timed.table.clock = TimeControl{60'000, 0};
  auto blocker = seek("d", 1500);
  blocker.standing.blocked = {"a"};
  for (const auto& each : {seek("a", 1500), seek("a", 1500), seek("b", 1500, "hodge"), timed,
                           blocker, seek("e", 1500)}) {
    matchmaker.add(each);
  }
  matchmaker.remove("e");
  CHECK(match(matchmaker, 14'999).empty());
}

TEST_CASE("six people fill a cube table") {
  Matchmaker matchmaker;
  for (const char* name : {"a", "b", "c", "d", "e", "f", "g"})
    matchmaker.add(seek(name, 1500, "asgard"));
  CHECK(match(matchmaker, 0) == Names{"abcdef!"});
}

TEST_CASE("nobody waits past their patience: the AI fills in, and the game is unrated") {
  Matchmaker matchmaker;
  matchmaker.add(seek("a", 1900, "classic"));
  matchmaker.add(seek("b", 1800, "classic"));
  auto patient = seek("c", 1850, "classic");
  patient.fill_after = 60'000;
  matchmaker.add(patient);
  CHECK(match(matchmaker, 14'999).empty());
  CHECK(match(matchmaker, 15'000) == Names{"5555ab"});
}

TEST_CASE("seats are drawn") {
  std::set<Side> first_sides;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Matchmaker matchmaker;
    matchmaker.add(seek("a", 1500));
    matchmaker.add(seek("b", 1500));
    first_sides.insert(matchmaker.match(0, seed).at(0).seats.front().side);
  }
  CHECK(first_sides == std::set<Side>{1, 2});
}
