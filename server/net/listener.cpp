#include "server/net/listener.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ssl/context.hpp>

#include "server/net/connection.hpp"
#include "server/net/coroutine.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server::net {
namespace {

using asio::ip::tcp;

asio::ssl::context tls_context(const CertificateFiles& files) {
  asio::ssl::context context(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  SSL_CTX_set_cipher_list(context.native_handle(), "ECDHE+AESGCM:ECDHE+CHACHA20");
  // A session resumes from its ticket, so the server remembers none.
  SSL_CTX_set_session_cache_mode(context.native_handle(), SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context.native_handle(), 1);
  // Without a callback, OpenSSL would ask the terminal for an encrypted key's password.
  context.set_password_callback([](auto /*size*/, auto /*purpose*/) { return std::string(); });

  const std::string chain = read_file(files.chain);
  const std::string key = read_file(files.key);
  SystemError error;
  if (context.use_certificate_chain(asio::buffer(chain), error)) {
    throw SetupError(files.chain + " holds no PEM certificate: " + error.message());
  }
  if (context.use_private_key(asio::buffer(key), asio::ssl::context::pem, error) ||
      SSL_CTX_check_private_key(context.native_handle()) != 1) {
    throw SetupError(files.key + " is not the unencrypted PEM key of " + files.chain);
  }
  return context;
}

}  // namespace

AddressKind classify_address(const std::string& address) {
  SystemError error;
  const auto parsed = asio::ip::make_address(address, error);
  if (error) return AddressKind::invalid;
  return parsed.is_loopback() ? AddressKind::loopback : AddressKind::other;
}

void check_certificate(const CertificateFiles& files) { tls_context(files); }

struct Listener::State {
  explicit State(Loop& loop) : acceptor(loop.context()) {}

  static asio::awaitable<void> accept(std::shared_ptr<State> self,
                                      std::shared_ptr<Admission> admission,
                                      RequestHandler handler) {
    for (log::Throttle failures;;) {
      // Named first: if the wait never ends, GCC 15 destroys a binding's tuple that was never made.
      auto accepted = co_await self->acceptor.async_accept(with_error);
      auto& [error, socket] = accepted;
      if (!self->acceptor.is_open()) co_return;
      if (error) {
        // Most likely out of file descriptors: trying again at once would spin.
        constexpr Millis pause_time = 250;
        failures.warning("cannot accept a connection", {{"cause", error.message()}});
        co_await sleep_for(pause_time);
        continue;
      }
      const Stream stream(std::move(socket), self->tls ? self->tls->native_handle() : nullptr,
                          Role::server);
      asio::co_spawn(stream.get_executor(), serve(stream, admission, handler), log_failure);
    }
  }

  tcp::acceptor acceptor;
  std::optional<CertificateFiles> certificate;
  std::optional<asio::ssl::context> tls;
};

Listener::Listener(Loop& loop, const std::string& address, int port,
                   const std::optional<CertificateFiles>& certificate)
    : state_(std::make_shared<State>(loop)) {
  state_->certificate = certificate;
  reload_certificate();
  try {
    const tcp::endpoint endpoint(asio::ip::make_address(address), port);
    state_->acceptor = tcp::acceptor(loop.context(), endpoint);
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
  asio::co_spawn(state_->acceptor.get_executor(),
                 State::accept(state_, std::move(admission), std::move(handler)), log_failure);
}

void Listener::reload_certificate() {
  if (state_->certificate) state_->tls = tls_context(*state_->certificate);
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
