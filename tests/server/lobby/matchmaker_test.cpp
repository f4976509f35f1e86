#include "server/lobby/matchmaker.hpp"

#include <algorithm>

#include <doctest/doctest.h>

using namespace sixfold;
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

Seek team_seek(const std::string& name, const std::string& sides, std::optional<Party> party = {}) {
  Seek made = seek(name, 1500, "classic");
  made.table.setup.sides = sides;
  made.party = std::move(party);
  return made;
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

TEST_CASE("of rivals who are as near, above or below, the one who has waited longest is taken") {
  for (const auto& ratings : {std::vector{1450, 1450, 1550}, {1550, 1450, 1550}, {1500, 1500}}) {
    Matchmaker matchmaker;
    matchmaker.add(seek("a", 1500));
    char name = 'b';
    for (const int rating : ratings) matchmaker.add(seek({name++}, rating));
    CHECK(match(matchmaker, 0).at(0) == "ab!");
  }
}

TEST_CASE("a range that lies below its seeker's rating finds the nearest within it") {
  Matchmaker matchmaker;
  auto modest = seek("a", 1500);
  modest.rivals = {1420, 1450};
  for (const auto& each : {modest, seek("b", 1419.6), seek("c", 1450.4), seek("d", 1499)}) {
    matchmaker.add(each);
  }
  CHECK(match(matchmaker, 0) == Names{"ac!", "bd!"});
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

TEST_CASE("a party waits until it is complete, and its patience counts from then") {
  Matchmaker matchmaker;
  matchmaker.add(team_seek("a", "14v25v36", Party{"x"}));
  matchmaker.add(team_seek("b", "14v25v36", Party{"y"}));
  CHECK(match(matchmaker, 60'000).empty());
  auto late = team_seek("c", "14v25v36", Party{"x"});
  late.since = 60'000;
  matchmaker.add(late);
  CHECK(match(matchmaker, 74'999).empty());
  CHECK(match(matchmaker, 75'000) == Names{"3333ac"});
}

TEST_CASE("a party meets others by its mean rating, and no block is overridden by a code") {
  Matchmaker matchmaker;
  const auto add = [&](const std::string& name, const std::string& code, double rating) {
    auto each = team_seek(name, "135v246", Party{code, 3});
    each.standing = {rating, {"g"}};
    matchmaker.add(each);
  };
  for (const char* name : {"a", "b", "c"}) add(name, "x", 1500);
  add("d", "y", 900);
  add("e", "y", 2100);
  add("g", "y", 1500);
  CHECK(match(matchmaker, 0).empty());
  add("f", "y", 1500);
  CHECK(match(matchmaker, 0) == Names{"abcdef!"});
}

TEST_CASE("each party gets seats on one team, drawn, and one that finds no team waits") {
  std::set<Side> first_sides;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Matchmaker matchmaker;
    for (const char* name : {"a", "b", "c", "d", "e", "f"}) {
      matchmaker.add(team_seek(name, "135v246", Party{"x"}));
    }
    CHECK(matchmaker.match(0, seed).empty());
    for (const char* name : {"g", "h"}) matchmaker.add(team_seek(name, "135v246"));

    const auto tables = matchmaker.match(0, seed);
    std::map<std::string, Side> sides;
    for (const auto& [side, occupant] : tables.at(0).seats) {
      sides[std::get<Account>(occupant).name] = side;
    }
    CHECK(game::allied("135v246", sides.at("a"), sides.at("b")));
    CHECK(game::allied("135v246", sides.at("c"), sides.at("d")));
    CHECK_FALSE(game::allied("135v246", sides.at("g"), sides.at("h")));
    first_sides.insert(sides.at("a"));
  }
  CHECK(first_sides.size() == 6);
}
