#include "server/app/front.hpp"

#include "server/accounts/stored_people.hpp"
#include "server/http/file_routes.hpp"
#include "server/lichess/desk.hpp"

namespace sixfold::server {

struct Front::State {
  State(Loop& loop, const Config& config, const std::string& database, Online& online)
      : rate_scale(config.rate_scale),
        files(config.web),
        sets(config.pieces, config.models),
        accounts(loop, database),
        desk{loop, online, config.max_analyses} {}

  int rate_scale;
  StaticFiles files;
  SetFiles sets;
  // These two come before the threads, so that they outlive them.
  std::optional<Backend> backend;
  std::optional<Router> router;
  Reader accounts;
  StoredPeople people{accounts};
  bots::Desk desk;
};

Front::Front(Loop& loop, const Config& config, const std::string& database, Online& online)
    : state_(std::make_unique<State>(loop, config, database, online)) {}

Front::~Front() = default;

People& Front::people() { return state_->people; }

Router& Front::attach(const Services& services, Accounts& accounts, Sessions& sessions,
                      Players& players) {
  state_->backend.emplace(services, accounts, sessions, players, state_->desk,
                          Rates{.scale = state_->rate_scale});
  Router& router = state_->router.emplace(
      *state_->backend, std::bind_front(&Sessions::find, &sessions), state_->rate_scale);
  add_file_routes(router, state_->files, state_->sets);
  add_routes(router, socket_routes());
  add_routes(router, bots::all_routes());
  return router;
}

asio::awaitable<net::Answer> Front::handle(const net::Request& request) {
  return state_->router->handle(request);
}

}  // namespace sixfold::server
