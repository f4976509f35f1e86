#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <openssl/bio.h>

namespace sixfold::server::net {

enum class Role { server, client };

/// One connection's TLS, with no socket: records come in through `input_space` and go out into a
/// string. Asio's own TLS stream keeps four 17 KB buffers for as long as a connection lasts, and
/// this keeps one of 2 KB.
class Tls {
 public:
  using Input = std::array<char, 2048>;
  enum class Outcome { done, needs_input, ended };

  /// Records to send are appended to `output`, which must outlive this.
  Tls(SSL_CTX* context, Role role, std::string& output);
  Tls(const Tls&) = delete;
  Tls& operator=(const Tls&) = delete;

  Outcome handshake();

  /// Decrypts into `into`, and sets `size` to the number of bytes.
  Outcome read(std::span<char> into, std::size_t& size);

  /// False if the connection can take no more.
  [[nodiscard]] bool write(std::string_view text);

  /// Says that nothing more will be sent.
  void shut_down();

  /// After `needs_input`, fill the start of this and say how much with `add_input`.
  [[nodiscard]] Input& input_space() { return input_; }
  void add_input(std::size_t size) { unread_ = {input_.data(), size}; }

 private:
  static const BIO_METHOD* bio_method();
  Outcome outcome_of(int result);

  std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
  std::string& output_;
  Input input_{};
  std::string_view unread_;
  bool starved_ = false;  ///< OpenSSL has asked for input, and there was none.
};

}  // namespace sixfold::server::net
