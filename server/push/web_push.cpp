#include "server/push/web_push.hpp"

#include <array>
#include <stdexcept>

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/rand.h>

#include "server/runtime/base64.hpp"

namespace sixfold::server::push {
namespace {

using namespace std::string_literals;

constexpr std::size_t point_size = 65;
constexpr std::size_t scalar_size = 32;
constexpr std::size_t secret_size = 16;  ///< Also of the salt, the cipher's key and its tag.
constexpr std::size_t nonce_size = 12;

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL failed at a push message");
}

template <class T, class Free>
std::shared_ptr<T> owned(T* made, Free free) {
  require(made != nullptr);
  return {made, free};
}

unsigned char* raw(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }
const unsigned char* raw(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::shared_ptr<EVP_PKEY> new_key() { return owned(EVP_EC_gen("P-256"), EVP_PKEY_free); }

std::string point_of(const EVP_PKEY* key) {
  std::string point(point_size, '\0');
  require(EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, raw(point),
                                          point.size(), nullptr) == 1);
  return point;
}

/// ECDH. Nothing if the other's point is not on the curve.
std::optional<std::string> shared_secret(EVP_PKEY* own, std::string_view point) {
  const auto other = owned(EVP_PKEY_new(), EVP_PKEY_free);
  const auto context = owned(EVP_PKEY_CTX_new(own, nullptr), EVP_PKEY_CTX_free);
  std::string secret(scalar_size, '\0');
  std::size_t size = secret.size();
  const bool derived =
      EVP_PKEY_copy_parameters(other.get(), own) == 1 &&
      EVP_PKEY_set1_encoded_public_key(other.get(), raw(point), point.size()) == 1 &&
      EVP_PKEY_derive_init(context.get()) == 1 &&
      EVP_PKEY_derive_set_peer(context.get(), other.get()) == 1 &&
      EVP_PKEY_derive(context.get(), raw(secret), &size) == 1;
  ERR_clear_error();
  return derived ? std::optional(secret) : std::nullopt;
}

std::string hmac(std::string_view key, std::string_view text) {
  std::string digest(scalar_size, '\0');
  require(EVP_Q_mac(nullptr, "HMAC", nullptr, "SHA256", nullptr, key.data(), key.size(), raw(text),
                    text.size(), raw(digest), digest.size(), nullptr) != nullptr);
  return digest;
}

/// For no more bytes than one digest has.
std::string hkdf(std::string_view salt, std::string_view input, const std::string& info,
                 std::size_t size) {
  return hmac(hmac(salt, input), info + '\1').substr(0, size);
}

std::string seal(std::string_view key, std::string_view nonce, std::string_view text) {
  const auto cipher = owned(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  std::string sealed(text.size() + secret_size, '\0');
  unsigned char* const tag = raw(sealed) + text.size();
  int size = 0;
  require(EVP_EncryptInit(cipher.get(), EVP_aes_128_gcm(), raw(key), raw(nonce)) == 1 &&
          EVP_EncryptUpdate(cipher.get(), raw(sealed), &size, raw(text),
                            static_cast<int>(text.size())) == 1 &&
          EVP_EncryptFinal(cipher.get(), tag, &size) == 1 &&
          EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_GET_TAG, secret_size, tag) == 1);
  return sealed;
}

/// ES256, whose two numbers a JWT has side by side.
std::string sign(EVP_PKEY* key, std::string_view text) {
  const auto context = owned(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::array<unsigned char, 3 * scalar_size> der{};
  std::size_t size = der.size();
  require(EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key) == 1 &&
          EVP_DigestSign(context.get(), der.data(), &size, raw(text), text.size()) == 1);
  const unsigned char* start = der.data();
  const auto pair = owned(d2i_ECDSA_SIG(nullptr, &start, static_cast<long>(size)), ECDSA_SIG_free);
  std::string signature(2 * scalar_size, '\0');
  BN_bn2binpad(ECDSA_SIG_get0_r(pair.get()), raw(signature), scalar_size);
  BN_bn2binpad(ECDSA_SIG_get0_s(pair.get()), raw(signature) + scalar_size, scalar_size);
  return signature;
}

std::string jwt_part(const boost::json::object& fields) {
  return to_base64(boost::json::serialize(fields), Base64::url);
}

}  // namespace

std::string SiteKey::new_pem() {
  const auto text = owned(BIO_new(BIO_s_mem()), BIO_free);
  require(PEM_write_bio_PrivateKey(text.get(), new_key().get(), nullptr, nullptr, 0, nullptr,
                                   nullptr) == 1);
  char* start = nullptr;
  const auto size = BIO_get_mem_data(text.get(), &start);
  return {start, static_cast<std::size_t>(size)};
}

SiteKey::SiteKey(const std::string& pem) {
  const auto text = owned(BIO_new_mem_buf(pem.c_str(), -1), BIO_free);
  key_ = owned(PEM_read_bio_PrivateKey(text.get(), nullptr, nullptr, nullptr), EVP_PKEY_free);
}

std::string SiteKey::public_key() const { return to_base64(point_of(key_.get()), Base64::url); }

std::string SiteKey::authorization(const std::string& service, const std::string& contact,
                                   Time now) const {
  constexpr Time seconds_valid = 12 * 60 * 60;  // Services allow 24 hours.
  const std::string claims =
      jwt_part({{"typ", "JWT"}, {"alg", "ES256"}}) + '.' +
      jwt_part({{"aud", service}, {"exp", now / 1000 + seconds_valid}, {"sub", contact}});
  return "vapid t=" + claims + '.' + to_base64(sign(key_.get(), claims), Base64::url) +
         ", k=" + public_key();
}

std::optional<std::string> encrypt(std::string_view message, const std::string& p256dh,
                                   const std::string& auth) {
  const std::string browser = from_base64(p256dh, Base64::url).value_or("");
  const std::string secret = from_base64(auth, Base64::url).value_or("");
  if (browser.size() != point_size || secret.size() != secret_size) return std::nullopt;
  const auto own = new_key();
  const auto shared = shared_secret(own.get(), browser);
  if (!shared) return std::nullopt;

  const std::string point = point_of(own.get());
  const std::string input =
      hkdf(secret, *shared, "WebPush: info\0"s + browser + point, scalar_size);
  std::string salt(secret_size, '\0');
  require(RAND_bytes(raw(salt), secret_size) == 1);
  const std::string record_size = "\0\0\x10\0"s;
  constexpr char last_record = 2;
  return salt + record_size + static_cast<char>(point_size) + point +
         seal(hkdf(salt, input, "Content-Encoding: aes128gcm\0"s, secret_size),
              hkdf(salt, input, "Content-Encoding: nonce\0"s, nonce_size),
              std::string(message) + last_record);
}

}  // namespace sixfold::server::push
