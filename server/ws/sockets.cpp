#include "server/ws/sockets.hpp"

#include "server/http/router.hpp"
#include "server/ws/client.hpp"
#include "server/ws/server_message.hpp"

namespace sixfold::server {
namespace {

Reply open_socket(const Call& call, Sockets& sockets) {
  if (call.request.wants_socket) co_return std::make_shared<Client>(sockets, call.caller);
  co_return refusal(call.request, 426, "upgrade-required", "this address takes a WebSocket",
                    {{"Upgrade", "websocket"}});
}

}  // namespace

// An address may be a school, so its figures are those of 300 people who act at once.
Sockets::Sockets(Loop& loop, Metrics& metrics, Features features, int rate_scale)
    : loop_(loop),
      metrics_(metrics),
      features_(features),
      by_socket_({.burst = 100, .interval = 20}, rate_scale),
      by_account_({.burst = 200, .interval = 10}, rate_scale),
      by_address_({.burst = 3000, .interval = 1}, rate_scale) {}

void Sockets::add_route(Router& router) {
  router.add("GET /api/v1/socket", Access::session, open_socket, *this);
}

void Sockets::add(net::Socket& socket) {
  open_.insert(&socket);
  if (!available_) socket.send(net::share(status_text(false)));
  if (announcement_) socket.send(announcement_);
  if (stopped_) socket.close(net::CloseCode::service_restart);
}

void Sockets::set_available(bool available) {
  available_ = available;
  tell_all(net::share(status_text(available)));
}

void Sockets::announce(const std::optional<std::string>& text) {
  const auto message = net::share(announcement_text(text));
  if (text || announcement_) tell_all(message);
  announcement_ = text ? message : nullptr;
}

void Sockets::tell_all(const net::SharedText& text) const {
  for (net::Socket* socket : open_) socket->send(text);
}

}  // namespace sixfold::server
