#include "loadtest/echo_server.hpp"

#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/certificate.hpp"

namespace sixfold::load {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;
using boost::system::error_code;

constexpr const char* address = "127.0.0.1";

class Echo : public std::enable_shared_from_this<Echo> {
 public:
  Echo(tcp::socket socket, asio::ssl::context& tls) : stream_(std::move(socket), tls) {}

  void start() {
    beast::get_lowest_layer(stream_).set_option(tcp::no_delay(true));
    stream_.next_layer().async_handshake(asio::ssl::stream_base::server, then(&Echo::accept));
  }

 private:
  /// Goes on with `step`, unless the operation has failed.
  struct Then {
    std::shared_ptr<Echo> echo;
    void (Echo::*step)();

    void operator()(error_code error, std::size_t /*size*/ = 0) const {
      if (!error) (*echo.*step)();
    }
  };
  Then then(void (Echo::*step)()) { return {shared_from_this(), step}; }

  void accept() { stream_.async_accept(then(&Echo::read)); }

  void read() {
    buffer_.clear();
    stream_.async_read(buffer_, then(&Echo::write));
  }

  void write() { stream_.async_write(buffer_.data(), then(&Echo::read)); }

  beast::websocket::stream<asio::ssl::stream<tcp::socket>, false> stream_;
  beast::flat_buffer buffer_;
};

}  // namespace

struct EchoServer::State {
  void accept() {
    acceptor.async_accept([this](error_code error, tcp::socket socket) {
      if (error) return;
      std::make_shared<Echo>(std::move(socket), tls)->start();
      accept();
    });
  }

  asio::ssl::context tls{asio::ssl::context::tls_server};
  asio::io_context context{1};
  tcp::acceptor acceptor{context, {asio::ip::make_address(address), 0}};
  int port = acceptor.local_endpoint().port();
  std::jthread thread;
};

EchoServer::EchoServer(const std::string& folder) : state_(std::make_unique<State>()) {
  const auto files = server::net::self_signed_certificate(folder, address);
  state_->tls.use_certificate_chain_file(files.chain);
  state_->tls.use_private_key_file(files.key, asio::ssl::context::pem);
  state_->accept();
  state_->thread = std::jthread([state = state_.get()] { state->context.run(); });
}

EchoServer::~EchoServer() { state_->context.stop(); }

Target EchoServer::target() const { return {true, address, state_->port}; }

}  // namespace sixfold::load
