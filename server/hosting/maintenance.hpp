#pragma once

#include "server/hosting/directory.hpp"
#include "server/hosting/store/store.hpp"

namespace sixfold::server {

/// Sees to it that every live table has a node that drives it, even if nobody asks for it. All
/// nodes take a dead one's tables a few at a time, which shares them out.
class Maintenance {
 public:
  Maintenance(Loop& loop, Store& store, Directory& directory);

  /// Looks for tables without a node now.
  void prompt();

 private:
  /// It also looks this often unprompted, which finds a table whose taking was never answered.
  static constexpr Millis round_interval = 10'000;
  static constexpr Millis retry_pause = 500;
  static constexpr int adopted_at_once = 50;

  asio::awaitable<void> run_round();
  Awaitable<> adopt_tables();

  Loop& loop_;
  Store& store_;
  Directory& directory_;
  Timer next_round_;
  bool running_ = false;
  bool prompted_ = false;  ///< During this round.
};

}  // namespace sixfold::server
