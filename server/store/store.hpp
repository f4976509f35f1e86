#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/runtime/loop.hpp"
#include "server/runtime/metrics.hpp"
#include "server/tables/event_log.hpp"

namespace sixfold::server {

/// Tables and their events, in PostgreSQL.
class Store final : public EventLog {
 public:
  /// Connects, makes sure that no other server uses the database, and applies the migrations.
  Store(Loop& loop, Metrics& metrics, const std::string& address);
  ~Store() override;

  /// Takes every table that is waiting or playing. It blocks, so it is for the start alone.
  std::vector<StoredTable> take_live_tables();

  /// When a server was last known to be serving from this database. It blocks.
  Time last_served();

  /// Calls `handler` when the database stops answering, and when it is back.
  void watch_availability(std::function<void(bool available, Time last_up)> handler);

  /// Answers if the database does.
  void ping(OnAnswer<void> done);

  /// Whether every append has been answered.
  [[nodiscard]] bool idle() const;

  void append(StoredTable more, std::string_view status, OnAppended done) override;
  [[nodiscard]] Time last_up() const override;
  void take(TableId id, OnAnswer<StoredTable> done) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::server
