// The command by which a table learns what has become of an account.
#include <algorithm>

#include "engine-core/table/situation.hpp"

namespace sixfold {
namespace {

/// The seat that the account has, or that is kept for it.
const Seat* place_of(const Table& table, const std::string& account_id) {
  const auto found = std::ranges::find_if(table.seats(), [&](const Seat& seat) {
    const Account* holder = seat.holder();
    return holder != nullptr && holder->id == account_id;
  });
  return found == table.seats().end() ? nullptr : &*found;
}

}  // namespace

Decision decide(const Situation& at, const command::ChangeAccount& change) {
  const std::string& was = at.command.author.id;
  const auto is_outdated = [&](const Event& event) {
    const Account* named = account_in(event.body);
    return named != nullptr && named->id == was && *named != change.account;
  };
  if (!at.table.live() || std::ranges::none_of(at.table.events(), is_outdated)) return {};

  Events events;
  const Seat* guest = place_of(at.table, was);
  const Seat* member = place_of(at.table, change.account.id);
  if (guest != nullptr && member != nullptr && guest != member) {
    // One person has one seat, so a game that the two play together stays as it is.
    if (at.table.started()) return {};
    events.emplace_back(
        event::Vacated{guest->occupant && member->invited ? member->side : guest->side});
  }
  events.emplace_back(event::AccountChanged{was, change.account});
  return events;
}

}  // namespace sixfold
