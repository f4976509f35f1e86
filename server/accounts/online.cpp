#include "server/accounts/online.hpp"

#include <algorithm>

#include "server/accounts/identity.hpp"
#include "server/accounts/players.hpp"

namespace sixfold::server::bots {

Online::Online(Loop& loop, Reader& reader) : reader_(reader), renewal_(loop), server_(new_id()) {}

void Online::arrive(const std::string& account_id) {
  accounts_.insert(account_id);
  if (accounts_.count(account_id) == 1) write();
}

void Online::depart(const std::string& account_id) {
  accounts_.erase(accounts_.find(account_id));
  if (!accounts_.contains(account_id)) write();
}

void Online::write() {
  changed_ = std::exchange(writing_, true);
  if (changed_) return;
  std::vector<std::string> ids;
  std::ranges::unique_copy(accounts_, std::back_inserter(ids));
  reader_.ask<void>([server = server_, ids = std::move(ids)](
                        Database& database) { sql::set_online(database, server, ids, lasting); },
                    [this](const auto& /*written*/) {
                      writing_ = false;
                      if (changed_) return write();
                      if (!accounts_.empty()) renewal_.start(renewal_interval, [this] { write(); });
                    });
}

}  // namespace sixfold::server::bots
