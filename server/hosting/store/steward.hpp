#pragma once

#include "server/hosting/directory.hpp"
#include "server/hosting/store/store.hpp"

namespace sixfold::server {

/// Sees to it that every live table has a node that drives it, even if nobody asks for it. All
/// nodes take a dead one's tables a few at a time, which shares them out.
class Steward {
 public:
  /// It also looks this often unprompted, which finds a table whose taking was never answered.
  static constexpr Millis round_interval = 10'000;

  Steward(Loop& loop, Store& store, Directory& directory);

  /// Looks for tables without a node now.
  void look();

 private:
  void adopt_more();
  void finish_round(bool complete);

  Store& store_;
  Directory& directory_;
  Timer next_round_;
  bool looking_ = false;
  bool prompted_ = false;  ///< During this round.
};

}  // namespace sixfold::server
