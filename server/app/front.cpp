#include "server/app/front.hpp"

#include "server/accounts/account_changes.hpp"
#include "server/accounts/stored_people.hpp"
#include "server/http/routes.hpp"
#include "server/http/set_files.hpp"
#include "server/lichess/desk.hpp"

namespace sixfold::server {

struct Front::State {
  State(Loop& loop, const Config& config, const std::string& database)
      : rate_scale(config.rate_scale),
        files(config.web),
        sets(config.pieces, config.models),
        passwords(loop),
        accounts(loop, database),
        downloads(loop, database),
        ledger(loop, database),
        desk{loop, {loop, accounts}, config.max_analyses} {}

  int rate_scale;
  StaticFiles files;
  SetFiles sets;
  // These two come before the threads, so that they outlive them.
  std::optional<AccountChanges> changes;
  std::optional<Routes> routes;
  PasswordHasher passwords;
  Reader accounts;
  Reader downloads;
  Ledger ledger;
  StoredPeople people{accounts};
  bots::Desk desk;
};

Front::Front(Loop& loop, const Config& config, const std::string& database)
    : state_(std::make_unique<State>(loop, config, database)) {}

Front::~Front() = default;

People& Front::people() { return state_->people; }

void Front::attach(const Services& services, Relay& relay) {
  services.directory.add_observer(state_->ledger);
  const auto watch = [&](auto& worker, std::string_view queue) {
    services.metrics.watch(Metrics::Gauge::queue_length,
                           [&worker] { return static_cast<double>(worker.waiting()); }, {queue});
    services.metrics.count(Metrics::Counter::overflows, {queue}, 0);
    worker.on_overflow([&metrics = services.metrics, queue] {
      metrics.count(Metrics::Counter::overflows, {queue});
    });
  };
  watch(state_->accounts, "accounts");
  watch(state_->downloads, "downloads");
  watch(state_->ledger.reader(), "results");
  watch(state_->passwords, "passwords");
  state_->changes.emplace(state_->desk.loop, relay, services, state_->ledger, state_->people);
  state_->routes.emplace(
      Backend{services, state_->passwords, state_->accounts, state_->ledger, state_->downloads,
              *state_->changes, state_->sets, state_->desk, Rates{.scale = state_->rate_scale}},
      state_->files, bots::all_routes());
}

void Front::handle(const net::Request& request, net::Respond respond) {
  state_->routes->handle(request, std::move(respond));
}

}  // namespace sixfold::server
