#include "server/net/tls.hpp"

#include <new>
#include <utility>

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/ssl.h>

namespace sixfold::server::net {

const BIO_METHOD* Tls::bio_method() {
  using Owned = std::unique_ptr<BIO_METHOD, void (*)(BIO_METHOD*)>;
  static const Owned shared = [] {
    BIO_METHOD* method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "sixfold");
    if (method == nullptr) throw std::bad_alloc();
    BIO_meth_set_write_ex(method, [](BIO* bio, const char* from, size_t size, size_t* written) {
      static_cast<Tls*>(BIO_get_data(bio))->output_.append(from, size);
      *written = size;
      return 1;
    });
    BIO_meth_set_read_ex(method, [](BIO* bio, char* into, size_t most, size_t* size) {
      Tls& tls = *static_cast<Tls*>(BIO_get_data(bio));
      *size = tls.unread_.copy(into, most);
      tls.unread_.remove_prefix(*size);
      if (tls.unread_.empty()) std::string().swap(tls.input_);
      tls.starved_ = *size == 0;
      BIO_clear_retry_flags(bio);
      if (tls.starved_) BIO_set_retry_read(bio);
      return tls.starved_ ? 0 : 1;
    });
    BIO_meth_set_ctrl(method, [](BIO* /*bio*/, int command, long /*number*/, void* /*data*/) {
      return command == BIO_CTRL_FLUSH ? 1L : 0L;
    });
    return Owned(method, BIO_meth_free);
  }();
  return shared.get();
}

Tls::Tls(SSL_CTX* context, Role role, std::string& output)
    : ssl_(SSL_new(context), SSL_free), output_(output) {
  BIO* bio = ssl_ ? BIO_new(bio_method()) : nullptr;
  if (bio == nullptr) throw std::bad_alloc();
  BIO_set_data(bio, this);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl_.get(), bio, bio);
  SSL_set_mode(ssl_.get(), SSL_MODE_RELEASE_BUFFERS);
  (role == Role::server ? SSL_set_accept_state : SSL_set_connect_state)(ssl_.get());
}

Tls::Outcome Tls::handshake() {
  const Outcome outcome = outcome_of(SSL_do_handshake(ssl_.get()));
  // OpenSSL keeps the peer's key share for the curious. With ML-KEM that is 7 KB, so it is emptied.
  EVP_PKEY* share = nullptr;
  // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): OpenSSL's macro does that.
  if (outcome == Outcome::done && SSL_get_peer_tmp_key(ssl_.get(), &share) == 1) {
    EVP_PKEY_set_type(share, EVP_PKEY_X25519);
    EVP_PKEY_free(share);
  }
  return outcome;
}

Tls::Outcome Tls::read(std::span<char> into, std::size_t& size) {
  // Asked in vain, OpenSSL would allocate a record's buffer only to release it.
  if (unread_.empty() && !pending_) return Outcome::needs_input;
  const Outcome outcome = outcome_of(SSL_read_ex(ssl_.get(), into.data(), into.size(), &size));
  pending_ = outcome == Outcome::done && size == into.size();
  return outcome;
}

void Tls::add_input(std::string_view records) {
  input_ = records;
  unread_ = input_;
}

bool Tls::write(std::string_view text) {
  std::size_t written = 0;
  return outcome_of(SSL_write_ex(ssl_.get(), text.data(), text.size(), &written)) == Outcome::done;
}

void Tls::shut_down() { outcome_of(SSL_shutdown(ssl_.get())); }

Tls::Outcome Tls::outcome_of(int result) {
  const bool starved = std::exchange(starved_, false);
  if (result > 0) return Outcome::done;
  ERR_clear_error();
  return starved ? Outcome::needs_input : Outcome::ended;
}

}  // namespace sixfold::server::net
