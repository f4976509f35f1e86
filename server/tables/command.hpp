#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/tables/event.hpp"
#include "sixfold/game/game.hpp"

// What people and AI seats can ask of a table. api/protocol.schema.json describes each one.
namespace sixfold::server {

namespace command {

struct Create {
  game::Setup setup;
  std::optional<TimeControl> clock;
  bool listed = true;
  bool rated = false;
  std::vector<event::Seated> seats;
};

struct Sit {
  std::optional<Side> side;
};

struct SeatAi {
  Side side = 0;
  Ai ai;
};

struct Vacate {
  Side side = 0;
};

struct Close {};

struct Act {
  Seq seq = 0;
  std::string action;
};

struct Resign {};

struct Claim {
  Seq seq = 0;
};

struct SetAutoClaim {
  bool enabled = false;
};

}  // namespace command

using CommandBody =
    std::variant<command::Create, command::Sit, command::SeatAi, command::Vacate, command::Close,
                 command::Act, command::Resign, command::Claim, command::SetAutoClaim>;

struct Command {
  Account author;    ///< Empty when an AI seat sends it.
  Side ai_seat = 0;  ///< 0 when a person sends it.
  std::string id;    ///< The client's name for it. AI seats never resend, and give none.
  CommandBody body;

  /// The same for a command and its resend, and for nothing else. Empty with no id.
  [[nodiscard]] std::string key() const { return id.empty() ? id : author.id + ":" + id; }
};

}  // namespace sixfold::server
