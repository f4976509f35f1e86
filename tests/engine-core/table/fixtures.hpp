#pragma once

#include <string>

#include <doctest/doctest.h>

#include "engine-core/table/decide.hpp"

namespace sixfold::fixtures {

inline Account ann() { return {"ann-id", "Ann", false}; }
inline Account bob() { return {"bob-id", "Bob", false}; }

/// A guest.
inline Account eve() { return {"eve-id", "Eve"}; }

/// Ann has the first seat. There is a minute each, and two seconds a move.
inline command::Create new_table(const std::string& rules, const std::string& position = "") {
  return {.setup = {game::find_rules(rules).value(), position},
          .clock = TimeControl{60'000, 2000},
          .seats = {{1, ann()}}};
}

struct Scene {
  explicit Scene(const command::Create& create) { REQUIRE(send(ann(), create) == "ok"); }

  /// "ok", or the refusal's code.
  std::string send(const Account& author, CommandBody body, std::string id = "") {
    if (id.empty()) id = "command-" + std::to_string(++sent);
    const auto result = execute(table, {author, 0, id, std::move(body), round_trip}, time);
    return result ? "ok" : std::string(result.error().code_name());
  }

  std::string act(const Account& author, const std::string& action) {
    return send(author, command::Act{table.seq(), action});
  }

  void must(const Account& author, CommandBody body) {
    REQUIRE(send(author, std::move(body)) == "ok");
  }

  std::string offer(const Account& author, Offer offer) {
    return send(author, command::MakeOffer{table.seq(), offer});
  }

  void wait(Millis delay) { advance(table, time += delay); }

  /// Ann and Bob in turn.
  void play(std::initializer_list<const char*> actions) {
    for (const char* action : actions) {
      REQUIRE(act(table.game().turn() == 1 ? ann() : bob(), action) == "ok");
    }
  }

  template <class Body>
  [[nodiscard]] const Body& last() const {
    return std::get<Body>(table.events().back().body);
  }

  [[nodiscard]] game::Outcome outcome() const { return last<event::Finished>().outcome; }

  Table table{"table"};
  Time time = 1'000'000;
  Millis round_trip = 0;
  int sent = 0;
};

/// Ann has White and Bob has Black.
inline Scene chess_game(const command::Create& create = new_table("chess")) {
  Scene scene(create);
  REQUIRE(scene.send(bob(), command::Sit{}) == "ok");
  return scene;
}

/// Ann has side 1, Bob side 2, and the AI the rest.
inline Scene cube_game() {
  Scene scene(new_table("classic"));
  REQUIRE(scene.send(bob(), command::Sit{}) == "ok");
  for (const Side side : {3, 4, 5, 6}) REQUIRE(scene.send(ann(), command::SeatAi{side}) == "ok");
  return scene;
}

}  // namespace sixfold::fixtures
