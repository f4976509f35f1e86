#include "server/app/front.hpp"

#include "server/http/routes.hpp"
#include "server/people_store/account_store.hpp"

namespace sixfold::server {

struct Front::State {
  State(Loop& loop, const Config& config, const std::string& database)
      : files(config.web), reader(loop, database) {}

  StaticFiles files;
  Reader reader;
  StoredAccounts accounts{reader};
  Sessions sessions{accounts};
  std::optional<Routes> routes;
};

Front::Front(Loop& loop, const Config& config, const std::string& database)
    : state_(std::make_unique<State>(loop, config, database)) {}

Front::~Front() = default;

People& Front::people() { return state_->accounts; }

void Front::attach(const Services& services) {
  state_->routes.emplace(services, state_->sessions, state_->files);
}

void Front::handle(const net::Request& request, net::Respond respond) {
  state_->routes->handle(request, std::move(respond));
}

}  // namespace sixfold::server
