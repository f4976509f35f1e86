#include "server/http/call.hpp"

#include <array>

#include <boost/json/value.hpp>

#include "server/accounts/accounts_sql.hpp"
#include "server/ws/client.hpp"

namespace sixfold::server {
namespace {

class RecheckedClient final : public net::SocketHandler {
 public:
  explicit RecheckedClient(const Call& call)
      : backend_(call.backend),
        session_(*call.session),
        client_(std::make_shared<Client>(backend_.services, session_, call.request.address)) {}

  void on_open(net::Socket& socket) override {
    client_->on_open(socket);
    recheck_session(backend_, session_);
  }
  void on_message(std::string_view text) override { client_->on_message(text); }
  void on_close() override { client_->on_close(); }

 private:
  Backend& backend_;
  Session session_;
  std::shared_ptr<Client> client_;
};

Reply open_socket(Call& call) {
  if (call.request.wants_socket) co_return std::make_shared<RecheckedClient>(call);
  const net::Headers upgrade{{"Upgrade", "websocket"}};
  co_return refusal(call.request, 426, "upgrade-required", "this address takes a WebSocket",
                    upgrade);
}

Reply run_route(Route route, Call& call) {
  try {
    co_return co_await route.handle(call);
  } catch (const ApiError& error) {
    // The request may have ended sessions all the same. Sockets whose session lives will return.
    if (route.access == Access::login && route.method != "GET" &&
        error.code == ErrorCode::unavailable) {
      call.backend.services.audience.end_sessions(call.account().id, std::nullopt);
    }
    co_return std::unexpected<Error>(error);
  } catch (const MalformedMessage& fault) {
    co_return refuse(ErrorCode::malformed_message, fault.what());
  }
}

}  // namespace

void add_routes(Router& router, std::span<const Route> routes) {
  for (const Route& route : routes) {
    router.add(std::string(route.method) + " " + std::string(route.path),
               route.pace == Pace::moves ? Access::move : route.access,
               std::bind_front(run_route, route));
  }
}

std::span<const Route> socket_routes() {
  static constexpr std::array routes{Route{"GET", "/api/v1/socket", Access::session, open_socket}};
  return routes;
}

std::optional<std::string> Call::query(std::string_view name) const {
  auto value = parameter(name);
  if (!value) throw ApiError(value.error());
  return *std::move(value);
}

void Call::read_body(const std::function<void(Fields&)>& read) const {
  const auto body = json();
  if (!body) throw ApiError(body.error());
  Fields fields(*body, "");
  read(fields);
  fields.finish();
}

void spend(RateLimiter& limiter, const std::string& key, std::string_view deeds) {
  if (const auto spent = limiter.spend(key, deeds); !spent) throw ApiError(spent.error());
}

void recheck_session(Backend& backend, const Session& session) {
  backend.accounts.ask<bool>(
      [token = session.token](Database& database) {
        return sql::find_login(database, token) || sql::find_api_token(database, token);
      },
      [&audience = backend.services.audience, session = session](auto valid) {
        if (!valid.value_or(false)) audience.end_sessions(session.account.id, session.id);
      });
}

}  // namespace sixfold::server
