#include "engine-core/table/situation.hpp"

#include "engine-core/table/decide.hpp"

namespace sixfold {

using enum ErrorCode;

const Seat* Situation::own_seat() const {
  if (command.ai_seat == 0) return table.seat_of(command.author);
  const Seat* seat = table.seat(command.ai_seat);
  return seat != nullptr && seat->ai_level() ? seat : nullptr;
}

Result<const Seat*> Situation::require_seat() const {
  if (const Seat* seat = own_seat()) return seat;
  return refuse(not_seated, "you have no seat at this table");
}

Result<void> Situation::require_status(Status wanted) const {
  if (table.status() == wanted) return {};
  switch (table.status()) {
    case Status::waiting:
      return refuse(not_started, "the game has not started");
    case Status::playing:
      return refuse(already_started, "the game has already started");
    case Status::finished:
      return refuse(ErrorCode::game_over, "the game is over");
    case Status::closed:
      return refuse(ErrorCode::game_over, "the table is closed");
  }
  std::unreachable();
}

Result<void> Situation::require_room() const {
  const int changes = table.changes_by(command.author);
  const bool has_room =
      command.author.id == table.settings().host.id
          ? changes < max_changes_by_host
          : changes < max_changes_by_visitor && table.events().size() < max_waiting_events;
  if (has_room || table.status() != Status::waiting) return {};
  return refuse(limit_reached, "you have changed too much at this table");
}

std::unexpected<Error> refuse_seat(Side side) {
  return refuse(no_such_seat, "this table has no seat " + std::to_string(side));
}

}  // namespace sixfold
