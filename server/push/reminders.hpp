#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/hosting/audience.hpp"
#include "server/push/push.hpp"

namespace sixfold::server {

/// Decides what is worth a notification: a challenge, the start of a game or of a tournament's
/// round, and a move in a game between people that has days for it or no clock.
class Reminders final : public TableObserver {
 public:
  /// One who seems to be at the table is told of their move only if they have not made it by then.
  /// A phone that was put away seems so for a while.
  static constexpr Millis patience = 60'000;

  Reminders(Loop& loop, Directory& directory, Audience& audience, Push& push)
      : directory_(directory), audience_(audience), push_(push), checking_(loop) {}

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override { waiting_since_.erase(id); }

 private:
  void tell_of_start(const Table& table);
  void tell_of_move(const Table& table);
  void check_soon();

  Directory& directory_;
  Audience& audience_;
  Push& push_;
  boost::unordered_flat_map<TableId, Time> waiting_since_;
  Timer checking_;
};

}  // namespace sixfold::server
