#pragma once

#include <vector>

#include "server/app/admin/orders.hpp"
#include "server/app/operations.hpp"
#include "server/db/reader.hpp"

namespace sixfold::server {

/// Asks the database, twice a second, what the operator wants, and has it done. Now and then it
/// also removes what has expired. Asking needs no connection to last, so no order can be missed.
class OperatorNews {
 public:
  /// It blocks, to learn which orders are older than this server.
  OperatorNews(Loop& loop, Metrics& metrics, const std::string& database, ExpirySettings expiry,
               const Operations::Hooks& hooks);

  void start();

  /// Calls `done` once the database has been asked afresh, or has stayed silent too long.
  void refresh(Task done);

  [[nodiscard]] bool database_up() const { return database_up_; }

  /// As of the last answer.
  [[nodiscard]] std::size_t schema_version() const { return last_.schema_version; }

 private:
  void ask();
  void obey(const sql::Orders& orders);
  void conclude(bool database_up);
  void expire();

  Metrics& metrics_;
  ExpirySettings expiry_;
  const Operations::Hooks& hooks_;
  Timer next_question_;
  Timer patience_;
  Timer next_expiry_;
  sql::Orders last_;
  bool database_up_ = true;
  bool asking_ = false;
  std::vector<Task> waiting_;       ///< For the question that is under way.
  std::vector<Task> waiting_next_;  ///< For the one after it. A connection has one at most.
  Reader reader_;
};

}  // namespace sixfold::server
