#include "server/hosting/reconnections.hpp"

#include "engine-core/table/timing.hpp"

namespace sixfold::server {

void Reconnections::expect(const TableId& id, std::set<std::string> account_ids) {
  if (account_ids.empty()) return;
  Expected& expected = expected_[id];
  expected.account_ids.merge(account_ids);
  expected.since = now();
  if (!next_check_.pending()) next_check_.start(check_interval, [this] { check(); });
}

void Reconnections::on_arrival(const TableId& id, const std::string& account_id) {
  const auto found = expected_.find(id);
  if (found == expected_.end()) return;
  returns_ += found->second.account_ids.erase(account_id);
  if (found->second.account_ids.empty()) expected_.erase(found);
}

bool Reconnections::may_be_queuing(const TableId& id, const std::string& account_id) const {
  if (!flood_ && returns_ < least_flood) return false;
  const auto found = expected_.find(id);
  return found != expected_.end() && found->second.account_ids.contains(account_id);
}

void Reconnections::check() {
  flood_ = std::exchange(returns_, 0) >= least_flood;
  const Time moment = now();
  std::vector<std::pair<TableId, Time>> due;
  erase_if(expected_, [&](const auto& each) {
    const auto& [id, expected] = each;
    const Table* table = directory_.peek(id);
    if (table == nullptr || table->status() != Status::playing || !table->settings().clock)
      return true;
    const Account* mover = table->mover().person();
    // Two checks ahead, so that a late check or one lull lets no clock start.
    if (flood_ && mover != nullptr && expected.account_ids.contains(mover->id) &&
        table->running_since() < moment + 2 * check_interval) {
      due.emplace_back(id, std::min(moment, table->running_since()));
    }
    const Time graced = flood_ ? expected.since + longest_wait
                               : table->resumed_at().value_or(expected.since) + resume_grace;
    return moment > graced;
  });
  for (const auto& [id, since] : due) directory_.excuse(id, since);
  if (expected_.empty()) {
    flood_ = false;
  } else {
    next_check_.start(check_interval, [this] { check(); });
  }
}

}  // namespace sixfold::server
