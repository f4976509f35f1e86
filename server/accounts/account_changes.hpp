#pragma once

#include <set>

#include "engine-core/table/event.hpp"
#include "server/db/pool.hpp"

namespace sixfold::server {

class Directory;
class Relay;

/// Brings a stored change of an account to all that names it: live tables on any node, open pages,
/// and past games. Each step is safe to repeat, and short, so that other requests come between.
///
/// The request that made a change applies it. Moments later some node applies it once more, which
/// makes up for a crash, and for a command that was on its way to a table meanwhile.
class AccountChanges {
 public:
  struct Hooks {
    /// Writes the results of finished games.
    std::function<Awaitable<>()> settle;
    std::function<Awaitable<std::set<std::string>>(std::string account_id)> blocks_of;
    /// Tells this node's open pages.
    std::function<void(const std::string& was, const Account& account)> announce;
  };

  AccountChanges(Loop& loop, db::Pool& pool, Relay& relay, Directory& directory, Hooks hooks);

  /// Returns when it is done, or after an outage or a long wait. It never fails: the work goes on.
  Awaitable<> apply(std::string account_id);

 private:
  struct Change;

  Awaitable<> apply_first(std::string account_id);
  Awaitable<> keep_sweeping();
  Awaitable<> sweep();

  // These two give whether nothing is left to do.
  Awaitable<bool> carry_out(const Change& change);
  Awaitable<bool> hand_over(const Change& change);

  Awaitable<Seq> tell_table(const TableId& id, const Change& change);

  /// Forgets the change. A deleted account goes with it, and all that it still had.
  Awaitable<std::size_t> finish(const Change& change);

  Loop& loop_;
  db::Pool& pool_;
  Relay& relay_;
  Directory& directory_;
  Hooks hooks_;
};

}  // namespace sixfold::server
