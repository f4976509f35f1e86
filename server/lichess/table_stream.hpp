#pragma once

#include "server/lichess/line_stream.hpp"

namespace sixfold::server::bots {

/// A stream about one table, at which its account then counts as present. It stays open while the
/// table moves to another node, since Lichess's clients take its end for the game's.
class TableStream : public LineStream {
 public:
  TableStream(const Call& call, TableId id);

 protected:
  void start() override { follow(); }
  void stop() override;

  /// The table as it is: at the start, and after any gap in its events.
  virtual void on_table(const Table& table) = 0;
  virtual void on_events(const Table& table, std::span<const Event> events) = 0;

  [[nodiscard]] const TableId& id() const { return id_; }

 private:
  static constexpr Millis retry_pause = 250;
  static constexpr int max_attempts = 120;

  void follow();
  void follow_again();

  TableId id_;
  Subscription following_;
  Timer retry_;
  int attempts_ = 0;
};

}  // namespace sixfold::server::bots
