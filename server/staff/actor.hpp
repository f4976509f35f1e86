#pragma once

#include "server/accounts/caller.hpp"
#include "server/db/connection.hpp"

// What admins and moderators do, in the browser or at the command line, is functions of a
// connection and an Actor. Each checks the actor's role, and each act is one transaction with its
// entry in the audit log.
namespace sixfold::server::staff {

struct Actor {
  /// None for the command line, which may do anything to anyone.
  std::optional<std::string> id;
  Role role = Role::admin;

  [[nodiscard]] Result<void> require(Role least) const { return require_role(role, least); }
};

/// An act under way. It is undone unless it is logged.
class Act {
 public:
  Act(db::Connection& db, const Actor& actor) : db_(db), actor_(actor), transaction_(db) {}

  /// Has the running servers do something; see OrderWatch.
  void order(std::string_view kind, const std::string& subject) {
    // Orders must commit in the order of their ids, or a server would pass one by.
    db_.script("lock table operator_orders in exclusive mode");
    db_.execute("insert into operator_orders (kind, subject) values ($1, $2)", kind, subject);
  }

  /// `account_id` is whom it concerns. The detail goes when that account does.
  void log(std::string_view act, const db::Field& account_id, const std::string& detail = {}) {
    db_.execute(R"(
      insert into audit_log (command_line, actor_id, account_id, act, detail)
      values ($1::text is null, $1, $2, $3, nullif($4, '')))",
                actor_.id, account_id, act, detail);
  }

  /// Logs, and commits.
  Result<void> done(std::string_view act, const db::Field& account_id,
                    const std::string& detail = {}) {
    log(act, account_id, detail);
    commit();
    return {};
  }

  void commit() { transaction_.commit(); }

 private:
  db::Connection& db_;
  const Actor& actor_;
  db::Transaction transaction_;
};

}  // namespace sixfold::server::staff
