#include "server/net/listener.hpp"

#include "server/net/connection.hpp"
#include "server/net/coroutine.hpp"
#include "server/net/tls_context.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server::net {

using asio::ip::tcp;

AddressKind classify_address(const std::string& address) {
  SystemError error;
  const auto parsed = asio::ip::make_address(address, error);
  if (error) return AddressKind::invalid;
  return parsed.is_loopback() ? AddressKind::loopback : AddressKind::other;
}

void check_certificate(const CertificateFiles& files) { server_context(files); }

struct Listener::State {
  explicit State(IoPool& pool) : threads(pool), acceptor(pool.loop().context()) {}

  static asio::awaitable<void> accept(std::shared_ptr<State> self,
                                      std::shared_ptr<const Service> service) {
    for (log::Throttle failures;;) {
      IoThread& thread = self->threads.next();
      // Named first: if the wait never ends, GCC 15 destroys a binding's tuple that was never made.
      auto accepted = co_await self->acceptor.async_accept(thread.context(), with_error);
      auto& [error, socket] = accepted;
      if (!self->acceptor.is_open()) co_return;
      if (error) {
        // Most likely out of file descriptors: trying again at once would spin.
        constexpr Millis pause_time = 250;
        failures.warning("cannot accept a connection", {{"cause", error.message()}});
        co_await sleep_for(pause_time);
        continue;
      }
      asio::co_spawn(thread.context(), serve(thread, std::move(socket), self->tls, service),
                     log_failure);
    }
  }

  IoPool& threads;
  tcp::acceptor acceptor;
  std::optional<CertificateFiles> certificate;
  std::shared_ptr<SSL_CTX> tls;
};

Listener::Listener(IoPool& threads, const std::string& address, int port,
                   const std::optional<CertificateFiles>& certificate)
    : state_(std::make_shared<State>(threads)) {
  state_->certificate = certificate;
  reload_certificate();
  try {
    const tcp::endpoint endpoint(asio::ip::make_address(address), port);
    state_->acceptor = tcp::acceptor(threads.loop().context(), endpoint);
    // After a restart all clients come at once. The kernel caps this at net.core.somaxconn.
    constexpr int backlog = 65'535;
    state_->acceptor.listen(backlog);
  } catch (const boost::system::system_error& failure) {
    const std::string where = "port " + std::to_string(port) + " of " + address;
    if (failure.code() == asio::error::address_in_use) {
      throw PortInUse(where + " is already in use. Stop what is using it, or choose another with " +
                      (certificate ? "--tls-port" : "--port"));
    }
    throw SetupError("cannot listen on " + where + ": " + failure.code().message());
  }
}

Listener::~Listener() { stop(); }

void Listener::start(std::shared_ptr<Admission> admission, RequestHandler handler) {
  const auto service =
      std::make_shared<Service>(state_->threads.loop(), std::move(admission), std::move(handler));
  asio::co_spawn(state_->acceptor.get_executor(), State::accept(state_, service), log_failure);
}

void Listener::reload_certificate() {
  if (state_->certificate) state_->tls = server_context(*state_->certificate);
}

void Listener::stop() {
  SystemError ignored;
  std::ignore = state_->acceptor.close(ignored);
}

std::string Listener::url() const {
  const auto endpoint = state_->acceptor.local_endpoint();
  const auto address = endpoint.address();
  std::string host = address.is_v6() ? "[" + address.to_string() + "]" : address.to_string();
  if (address.is_unspecified()) host = "localhost";
  return (state_->tls ? "https://" : "http://") + host + ":" + std::to_string(endpoint.port());
}

}  // namespace sixfold::server::net
