#include "server/hosting/store/steward.hpp"

#include "server/hosting/relay/relay.hpp"

namespace sixfold::server {
namespace {

constexpr int adopted_at_once = 50;
constexpr Millis retry_pause = 500;

}  // namespace

Steward::Steward(Loop& loop, Store& store, Directory& directory)
    : store_(store), directory_(directory), next_round_(loop) {
  store.relay().on_link([this](const Relay::LinkChange& change) {
    if (change.gone) look();
  });
}

void Steward::look() {
  prompted_ = true;
  if (!std::exchange(looking_, true)) adopt_more();
}

void Steward::adopt_more() {
  store_.take_orphans(adopted_at_once, [this](const auto& tables) {
    if (!tables) return finish_round(false);
    for (const StoredTable& table : *tables) directory_.adopt(table);
    if (!tables->empty()) return adopt_more();
    store_.own_tables([this](const auto& ids) {
      if (ids) directory_.recover(*ids);
      finish_round(ids.has_value());
    });
  });
}

void Steward::finish_round(bool complete) {
  looking_ = false;
  // A table that a dying node's last commit had locked was passed over, so one more round follows.
  const bool again = std::exchange(prompted_, false) || !complete;
  next_round_.start(again ? retry_pause : round_interval, [this] {
    if (!std::exchange(looking_, true)) adopt_more();
  });
}

}  // namespace sixfold::server
