#include "server/runtime/secrets.hpp"

#include <array>
#include <stdexcept>

#include <sodium.h>

namespace sixfold::server {
namespace {

using Bytes = std::array<unsigned char, crypto_generichash_BYTES_MAX>;

void require_sodium() {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw std::runtime_error("libsodium cannot start");
}

std::string to_text(const Bytes& bytes, std::size_t length) {
  // Without l, o, 0 and 1, which people confuse when they read a link aloud.
  constexpr std::string_view alphabet = "abcdefghijkmnpqrstuvwxyz23456789";
  std::string text;
  for (std::size_t i = 0; i < length; ++i) text += alphabet[bytes.at(i) % alphabet.size()];
  return text;
}

}  // namespace

std::uint64_t random_number() {
  require_sodium();
  std::uint64_t number = 0;
  randombytes_buf(&number, sizeof number);
  return number;
}

std::string random_text(std::size_t length) {
  require_sodium();
  Bytes bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  return to_text(bytes, length);
}

std::string digest_text(std::string_view input, std::size_t length) {
  require_sodium();
  Bytes bytes{};
  crypto_generichash(bytes.data(), bytes.size(),
                     reinterpret_cast<const unsigned char*>(input.data()), input.size(), nullptr,
                     0);
  return to_text(bytes, length);
}

}  // namespace sixfold::server
