#include "server/hosting/maintenance.hpp"

namespace sixfold::server {

Maintenance::Maintenance(Loop& loop, Store& store, Directory& directory)
    : loop_(loop), store_(store), directory_(directory), next_round_(loop) {
  store.relay().on_link([this](const Relay::LinkChange& change) {
    if (change.gone) prompt();
  });
}

void Maintenance::prompt() {
  prompted_ = true;
  spawn_essential(loop_, run_round());
}

asio::awaitable<void> Maintenance::run_round() {
  if (std::exchange(running_, true)) co_return;
  const auto complete = co_await adopt_tables();
  running_ = false;
  // A table that a dying node's last commit had locked was passed over, so one more round follows.
  const bool soon = std::exchange(prompted_, false) || !complete;
  next_round_.start(soon ? retry_pause : round_interval,
                    [this] { spawn_essential(loop_, run_round()); });
}

Awaitable<> Maintenance::adopt_tables() {
  while (true) {
    CO_TRY_ASSIGN(auto orphans, co_await store_.take_orphans(adopted_at_once));
    if (orphans.empty()) break;
    for (StoredTable& table : orphans) directory_.adopt(std::move(table));
  }
  CO_TRY_ASSIGN(const auto own, co_await store_.own_tables());
  directory_.recover(own);
  co_return Result<void>();
}

}  // namespace sixfold::server
