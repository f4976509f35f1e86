#pragma once

#include <list>
#include <variant>

#include "server/accounts/account_changes_sql.hpp"
#include "server/http/call.hpp"

namespace sixfold::server {

/// Brings a stored change of an account to all that names it: live tables on any node, open pages,
/// and past games. Each step is safe to repeat, and short, so that other requests come between.
///
/// The request that made a change applies it. Moments later some node applies it once more, which
/// makes up for a crash, and for a command that was on its way to a table meanwhile.
class AccountChanges {
 public:
  AccountChanges(Loop& loop, Relay& relay, const Services& services, Ledger& ledger,
                 People& people);

  /// Answers when it is done. After an outage or a long wait it answers too, and the work goes on.
  asio::awaitable<void> apply(const std::string& account_id);

 private:
  struct Job {
    std::string account_id;
    Timer patience;
    Completion<void> done;
  };

  void start_job(const std::string& account_id, Completion<void> done);
  asio::awaitable<std::monostate> work_on(std::string account_id);

  // These return whether nothing is left to do.
  asio::awaitable<bool> carry_out(sql::AccountChange change);
  asio::awaitable<bool> rewrite(sql::AccountChange change, std::vector<sql::NamingTable> tables);
  asio::awaitable<bool> tell_table(TableId id, sql::AccountChange change);

  void tell_sockets(const std::string& was, const Account& account);

  asio::awaitable<std::monostate> sweep();
  void sweep_soon();

  Loop& loop_;
  Relay& relay_;
  const Services& services_;
  Ledger& ledger_;
  People& people_;
  std::list<Job> jobs_;
  Timer next_sweep_;
};

}  // namespace sixfold::server
