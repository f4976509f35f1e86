#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <openssl/types.h>

#include "engine-core/base/time.hpp"

// The cryptography of Web Push. Keys and secrets are in Base64 for URLs, as browsers write them.
namespace sixfold::server::push {

/// The key by which push services know a site (VAPID, RFC 8292).
class SiteKey {
 public:
  static std::string new_pem();

  /// Throws if it is no private key.
  explicit SiteKey(const std::string& pem);

  [[nodiscard]] std::string public_key() const;

  /// The value of Authorization for a request to `service`, an origin. `contact` is a URL.
  [[nodiscard]] std::string authorization(const std::string& service, const std::string& contact,
                                          Time now) const;

 private:
  std::shared_ptr<EVP_PKEY> key_;
};

/// A message as one record of aes128gcm that only the browser with these keys can read (RFC 8291);
/// or nothing if they are not a point of P-256 and 16 bytes.
std::optional<std::string> encrypt(std::string_view message, const std::string& p256dh,
                                   const std::string& auth);

}  // namespace sixfold::server::push
