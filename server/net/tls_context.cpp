#include "server/net/tls_context.hpp"

#include <array>

#include <boost/asio/ssl/context.hpp>
#include <sodium.h>

#include "server/runtime/file.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::net {
namespace {

/// A page's socket may be open for this long before a restart calls for its ticket.
constexpr long ticket_seconds = 24 * 60 * 60;

// The tickets' key is derived from the certificate's, so a ticket outlasts a restart, suits every
// node that has the certificate, and ends with it. That gives away no recorded traffic, since
// TLS 1.3 agrees on fresh keys at each resumption. TLS 1.2 does not, so it gets no tickets.
void allow_resumption(SSL_CTX* context, std::string_view private_key) {
  constexpr std::string_view purpose = "sixfold session tickets";
  std::array<unsigned char, crypto_kdf_hkdf_sha256_KEYBYTES> secret{};
  crypto_kdf_hkdf_sha256_extract(secret.data(), nullptr, 0,
                                 reinterpret_cast<const unsigned char*>(private_key.data()),
                                 private_key.size());
  std::array<unsigned char, 80> keys{};  // A name, and keys for HMAC and AES.
  crypto_kdf_hkdf_sha256_expand(keys.data(), keys.size(), purpose.data(), purpose.size(),
                                secret.data());
  SSL_CTX_set_tlsext_ticket_keys(context, keys.data(), keys.size());
  SSL_CTX_set_not_resumable_session_callback(context, [](SSL* ssl, int /*forward_secure*/) {
    return SSL_version(ssl) < TLS1_3_VERSION ? 1 : 0;
  });
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context, 1);
  SSL_CTX_set_timeout(context, ticket_seconds);
}

}  // namespace

std::shared_ptr<SSL_CTX> server_context(const CertificateFiles& files) {
  namespace ssl = boost::asio::ssl;
  const auto context = std::make_shared<ssl::context>(ssl::context::tls_server);
  SSL_CTX* native = context->native_handle();
  SSL_CTX_set_min_proto_version(native, TLS1_2_VERSION);
  SSL_CTX_set_cipher_list(native, "ECDHE+AESGCM:ECDHE+CHACHA20");
  // Without a callback, OpenSSL would ask the terminal for an encrypted key's password.
  context->set_password_callback([](auto /*size*/, auto /*purpose*/) { return std::string(); });

  const std::string chain = read_file(files.chain);
  const std::string key = read_file(files.key);
  boost::system::error_code error;
  if (context->use_certificate_chain(boost::asio::buffer(chain), error)) {
    throw SetupError(files.chain + " holds no PEM certificate: " + error.message());
  }
  if (context->use_private_key(boost::asio::buffer(key), ssl::context::pem, error) ||
      SSL_CTX_check_private_key(native) != 1) {
    throw SetupError(files.key + " is not the unencrypted PEM key of " + files.chain);
  }
  allow_resumption(native, key);
  return {context, native};
}

}  // namespace sixfold::server::net
