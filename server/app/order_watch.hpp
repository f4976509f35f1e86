#pragma once

#include <deque>

#include "server/app/admin/orders.hpp"
#include "server/db/pool.hpp"

namespace sixfold::server {

/// Polls the database, twice a second, for the operator's orders, and has them carried out.
/// Polling needs no connection to last, so no order can be missed.
class OrderWatch {
 public:
  /// Each is called on the loop, and only after `start`.
  struct Actions {
    /// Closes a table. Every node is asked, again and again, until it is over.
    std::function<void(const std::string& table_id)> end_table;

    /// Closes the account's sockets and streams on this node.
    std::function<void(const std::string& account_id)> end_sessions;

    /// Tells this node's clients, and those that come later. Nothing takes the last one back.
    std::function<void(const std::optional<std::string>& text)> announce;
  };

  /// It blocks, to learn which orders are older than this server.
  OrderWatch(Loop& loop, db::Pool& pool, const std::string& database, Actions actions);

  void start();

  /// Waits until the database has been polled afresh, or has stayed silent too long.
  asio::awaitable<void> refresh();

  [[nodiscard]] bool database_up() const { return database_up_; }

  /// The last answer.
  [[nodiscard]] const admin::Orders& latest() const { return latest_; }

 private:
  void poll_after(Millis pause);
  asio::awaitable<void> poll();
  void carry_out(admin::Orders orders);
  void resume(std::size_t count);

  Loop& loop_;
  db::Pool& pool_;
  Actions actions_;
  Timer next_poll_{loop_};
  Timer deadline_{loop_};  ///< Of the poll that is under way.
  admin::Orders latest_;
  bool database_up_ = true;
  std::deque<Completion<void>> waiting_;  ///< A client's connection has one at most.
};

}  // namespace sixfold::server
