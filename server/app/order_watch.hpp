#pragma once

#include <deque>

#include "server/db/pool.hpp"
#include "server/hosting/directory.hpp"
#include "server/ws/sockets.hpp"

namespace sixfold::server {

class DailyBackups;
class SiteSettings;

struct Orders {
  std::int64_t last_id = 0;
  std::vector<std::string> accounts;  ///< Whose sockets are to be closed.
  std::vector<std::string> tables;    ///< To be ended, and still live.
  std::optional<std::string> announcement;
  int open_reports = 0;
  std::size_t schema_version = 0;
  std::vector<std::string> hidden_lines;  ///< As `operator_orders` writes them.
  std::int64_t site_version = 0;
  Time backed_up_at = 0;
};

/// Polls the database, twice a second, for the operator's orders, and carries them out.
/// Polling needs no connection to last, so no order can be missed.
class OrderWatch {
 public:
  /// What the orders concern.
  struct Subjects {
    Directory& directory;
    Sessions& sessions;
    Sockets& sockets;
    Chat& chat;
    SiteSettings& settings;
    DailyBackups& backups;
  };

  /// It blocks, to learn which orders are older than this server.
  OrderWatch(Loop& loop, db::Pool& pool, const std::string& database, Subjects subjects);

  void start();

  /// Waits until the database has been polled afresh, or has stayed silent too long.
  asio::awaitable<void> refresh();

  [[nodiscard]] bool database_up() const { return database_up_; }

  /// The last answer.
  [[nodiscard]] const Orders& latest() const { return latest_; }

 private:
  void poll_after(Millis pause);
  asio::awaitable<void> poll();
  void carry_out(Orders orders);
  void resume(std::size_t count);

  Loop& loop_;
  db::Pool& pool_;
  Subjects subjects_;
  Timer next_poll_{loop_};
  Timer deadline_{loop_};  ///< Of the poll that is under way.
  Orders latest_;
  bool database_up_ = true;
  std::deque<Completion<void>> waiting_;  ///< A client's connection has one at most.
};

}  // namespace sixfold::server
