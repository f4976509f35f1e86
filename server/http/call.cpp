#include "server/http/call.hpp"

#include <array>

#include <boost/json/value.hpp>

#include "server/ws/client.hpp"

namespace sixfold::server {
namespace {

Reply open_socket(Call& call) {
  if (call.request.wants_socket)
    co_return std::make_shared<Client>(call.backend.services, *call.session, call.request.address);
  const net::Headers upgrade{{"Upgrade", "websocket"}};
  co_return refusal(call.request, 426, "upgrade-required", "this address takes a WebSocket",
                    upgrade);
}

Reply run_route(Route route, Call& call) {
  try {
    co_return co_await route.handle(call);
  } catch (const ApiError& error) {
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

}  // namespace sixfold::server
