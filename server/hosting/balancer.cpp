#include "server/hosting/balancer.hpp"

#include <algorithm>

#include "server/runtime/log.hpp"

namespace sixfold::server {

Balancer::Balancer(Loop& loop, Store& store, Directory& directory)
    : loop_(loop), store_(store), directory_(directory), next_transfer_(loop) {
  store.relay().on_link([this](const Relay::LinkChange& change) {
    if (change.gone) {
      known_.erase(change.node);
    } else if (known_.insert(change.node).second && change.node > store_.relay().self()) {
      newcomers_.insert(change.node);
      share_after(joining_time);
    }
  });
}

void Balancer::share_after(Millis delay) {
  next_transfer_.start(delay, [this] { spawn(loop_, share()); });
}

Awaitable<> Balancer::share() {
  const auto more = co_await give_some();
  if (more.value_or(true)) {
    share_after(more ? transfer_pause : joining_time);
  } else if (!next_transfer_.pending()) {
    newcomers_.clear();
  }
  co_return Result<void>();
}

Awaitable<bool> Balancer::give_some() {
  CO_TRY_ASSIGN(const auto holdings, co_await store_.count_tables());
  std::size_t total = 0;
  std::size_t own = 0;
  std::optional<sql::Holding> receiver;
  for (const sql::Holding& each : holdings) {
    total += each.tables;
    if (each.node == store_.relay().self()) own = each.tables;
    if (newcomers_.contains(each.node) && (!receiver || each.tables < receiver->tables))
      receiver = each;
  }
  if (!receiver) co_return false;
  const std::size_t share = total / holdings.size();
  if (share < least_share || own <= share || receiver->tables >= share) co_return false;

  const auto ids =
      directory_.release(std::min({own - share, share - receiver->tables, given_at_once}));
  const auto given = co_await store_.give_tables(ids, receiver->node);
  directory_.find_again(ids);
  CO_TRY(given);
  log::info("gave tables to a new node",
            {{"node", std::to_string(receiver->node)}, {"tables", std::to_string(ids.size())}});
  co_return !ids.empty();
}

}  // namespace sixfold::server
