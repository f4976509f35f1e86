#pragma once

#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "engine-core/game/game.hpp"
#include "engine-core/table/event.hpp"

// What people and AI seats can ask of a table. api/protocol.schema.json describes each one.
namespace sixfold {

namespace command {

struct Create {
  game::Setup setup;
  std::optional<TimeControl> clock;
  bool listed = true;
  bool rated = false;
  bool ready_check = false;
  std::vector<event::Seated> seats;
  std::vector<event::Invited> invitations;
  std::uint64_t seed = 0;  ///< Draws the start position, where the rules draw one.
  bool rematch = false;    ///< If the table exists already, its author sits down there.
  std::string origin;      ///< Stands for the address whose share of the site the table takes.
};

struct Sit {
  std::optional<Side> side;
  std::set<std::string> blocked;  ///< The ids of those who block the author, or whom they block.
};

struct SeatAi {
  Side side = 0;
  Ai ai;
};

struct Vacate {
  Side side = 0;
};

struct SetReady {
  bool ready = false;
};

struct Decline {
  std::string reason;  ///< For the host, if the table closes.
};

struct Close {};

struct Act {
  Seq seq = 0;
  std::string action;

  // Only an AI seat can say these.
  bool by_built_in = true;
  bool hurried = false;
};

struct Resign {};

struct Abort {};

struct Claim {
  Seq seq = 0;
};

struct SetAutoClaim {
  bool enabled = false;
};

struct MakeOffer {
  Seq seq = 0;
  Offer offer = Offer::stop;
};

struct RejectOffer {
  Offer offer = Offer::stop;
};

/// The server sends this in a person's name, before it gives them a hint.
struct TakeHint {
  Seq seq = 0;
};

/// The server sends this in a person's name, as their sockets come and go.
struct SetPresence {
  bool here = true;
};

/// Ends a game of two whose other player has left it to a stand-in, as a win or a draw.
struct ClaimAbsence {
  bool draw = false;
};

/// The server sends this in an account's name, when that has changed or is now another.
struct ChangeAccount {
  Account account;
};

/// The operator closes a table, whatever its state. No client can send this.
struct End {};

/// The server sends this in the name of a person who has a block with these others. If the table
/// has yet to start, they lose their seats and invitations where that person is host. Anywhere else
/// that one of them hosts or sits, that person does.
struct Separate {
  std::set<std::string> others;
};

}  // namespace command

using CommandBody =
    std::variant<command::Create, command::Sit, command::SeatAi, command::Vacate, command::SetReady,
                 command::Decline, command::Close, command::Act, command::Resign, command::Abort,
                 command::Claim, command::SetAutoClaim, command::MakeOffer, command::RejectOffer,
                 command::TakeHint, command::SetPresence, command::ClaimAbsence, command::End,
                 command::Separate, command::ChangeAccount>;

struct Command {
  Account author;    ///< Empty when an AI seat sends it.
  Side ai_seat = 0;  ///< 0 when a person sends it.
  std::string id;    ///< The client's name for it. The server's own commands have none.
  CommandBody body;
  Millis round_trip = 0;  ///< Of the socket that brought it, as the server measured.

  /// The same for a command and its resend, and for nothing else. Empty with no id.
  [[nodiscard]] std::string key() const { return id.empty() ? id : author.id + ":" + id; }
};

}  // namespace sixfold
