#pragma once

#include <list>
#include <variant>

#include "server/http/call.hpp"
#include "server/people_store/account_changes.hpp"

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
  Asked<void> apply(const std::string& account_id);

 private:
  struct Job {
    std::string account_id;
    Async<std::monostate> work;
    Timer patience;
    OnAnswer<void> done;
  };

  void start_job(const std::string& account_id, OnAnswer<void> done);
  Async<std::monostate> work_on(std::string account_id);

  // These return whether nothing is left to do.
  Async<bool> carry_out(sql::AccountChange change);
  Async<bool> rewrite(sql::AccountChange change, std::vector<sql::NamingTable> tables);
  Async<bool> tell_table(TableId id, sql::AccountChange change);

  void tell_sockets(const std::string& was, const Account& account);

  Async<std::monostate> sweep();
  void sweep_soon();

  Loop& loop_;
  Relay& relay_;
  const Services& services_;
  Ledger& ledger_;
  People& people_;
  std::list<Job> jobs_;
  Timer next_sweep_;
  std::optional<Async<std::monostate>> sweep_;
};

}  // namespace sixfold::server
