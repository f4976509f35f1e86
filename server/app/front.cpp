#include "server/app/front.hpp"

#include "server/accounts/account_changes.hpp"
#include "server/accounts/accounts_sql.hpp"
#include "server/accounts/stored_people.hpp"
#include "server/http/file_routes.hpp"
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
  std::optional<Backend> backend;
  std::optional<Router> router;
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

void Front::attach(const Services& services, Relay& relay, db::Pool& pool) {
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
  AccountChanges::Hooks hooks{
      [this] { return suspend<void>(std::bind_front(&Ledger::catch_up, &state_->ledger)); },
      [this](std::string id) {
        return suspend<std::set<std::string>>(
            std::bind_front(&People::blocks_of, &state_->people, std::move(id)));
      },
      [&services](const std::string& was, const Account& account) {
        services.audience.change_account(was, account);
        services.chat.change_account(was, account);
      }};
  state_->changes.emplace(state_->desk.loop, pool, relay, services.directory, std::move(hooks));
  state_->backend.emplace(services, state_->passwords, state_->accounts, state_->ledger,
                          state_->downloads, *state_->changes, state_->desk,
                          Rates{.scale = state_->rate_scale});
  const auto find_session = [this](std::string secret, bool api_token) {
    using Found = std::optional<Session>;
    return suspend<Found>([this, secret = std::move(secret), api_token](Completion<Found> done) {
      state_->accounts.ask<Found>(
          std::bind_back(api_token ? sql::find_api_token : sql::find_login, secret),
          std::move(done));
    });
  };
  Router& router = state_->router.emplace(*state_->backend, find_session, state_->rate_scale);
  add_file_routes(router, state_->files, state_->sets);
  add_routes(router, socket_routes());
  add_routes(router, account_routes());
  add_routes(router, community_routes());
  add_routes(router, game_routes());
  add_routes(router, bots::all_routes());
}

asio::awaitable<net::Answer> Front::handle(const net::Request& request) {
  return state_->router->handle(request);
}

}  // namespace sixfold::server
