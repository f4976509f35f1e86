#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <openssl/bio.h>

namespace sixfold::server::net {

enum class Role { server, client };

/// One connection's TLS, with no socket: records come in through `add_input` and go out into a
/// string. Asio's own TLS stream keeps four 17 KB buffers for as long as a connection lasts, and
/// this keeps none while it is idle.
class Tls {
 public:
  enum class Outcome { done, needs_input, ended };

  /// Records to send are appended to `output`, which must outlive this.
  Tls(SSL_CTX* context, Role role, std::string& output);
  Tls(const Tls&) = delete;
  Tls& operator=(const Tls&) = delete;

  [[nodiscard]] SSL* native_handle() const { return ssl_.get(); }

  Outcome handshake();

  /// Decrypts into `into`, and sets `size` to the number of bytes.
  Outcome read(std::span<char> into, std::size_t& size);

  /// False if the connection can take no more.
  [[nodiscard]] bool write(std::string_view text);

  /// Says that nothing more will be sent.
  void shut_down();

  /// Call it only after `needs_input`.
  void add_input(std::string_view records);

 private:
  static const BIO_METHOD* bio_method();
  Outcome outcome_of(int result);

  std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
  std::string& output_;
  std::string input_;
  std::string_view unread_;  ///< The end of `input_`.
  bool starved_ = false;     ///< OpenSSL has asked for input, and there was none.
  bool pending_ = false;     ///< OpenSSL may hold decrypted text that did not fit the last read.
};

}  // namespace sixfold::server::net
