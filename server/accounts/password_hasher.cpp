#include "server/accounts/password_hasher.hpp"

#include <array>

#include <sodium.h>

#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

/// Fails only for want of memory.
std::expected<std::string, Unavailable> argon2id(const std::string& password) {
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(),
                                 crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                 crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) != 0) {
    return std::unexpected(Unavailable{});
  }
  return hash.data();
}

}  // namespace

std::string hash_password(const std::string& password) {
  if (sodium_init() < 0) throw SetupError("libsodium cannot start");
  if (auto hash = argon2id(password)) return *std::move(hash);
  throw std::runtime_error("there is too little memory to hash a password");
}

PasswordHasher::PasswordHasher(Loop& loop) : loop_(loop) {
  if (sodium_init() < 0) throw SetupError("libsodium cannot start");
  thread_ = std::jthread([this] {
    while (auto task = queue_.take()) (*task)();
  });
}

PasswordHasher::~PasswordHasher() { queue_.close(); }

template <class T>
void PasswordHasher::run(std::function<std::expected<T, Unavailable>()> work, OnAnswer<T> done) {
  auto answer = [this, done = std::move(done)](std::expected<T, Unavailable> result) mutable {
    loop_.post([result = std::move(result), done = std::move(done)]() mutable {
      done(std::move(result));
    });
  };
  if (queue_.size() >= max_waiting) {
    on_overflow_();
    return answer(std::unexpected(Unavailable{}));
  }
  queue_.push([work = std::move(work), answer = std::move(answer)]() mutable { answer(work()); });
}

void PasswordHasher::hash(std::string password, OnAnswer<std::string> done) {
  run<std::string>([password = std::move(password)] { return argon2id(password); },
                   std::move(done));
}

void PasswordHasher::verify(std::string password, std::optional<std::string> hash,
                            OnAnswer<bool> done) {
  run<bool>(
      [password = std::move(password),
       hash = std::move(hash)]() -> std::expected<bool, Unavailable> {
        if (!hash)
          return argon2id(password).transform([](const auto& /*unused*/) { return false; });
        return crypto_pwhash_str_verify(hash->c_str(), password.data(), password.size()) == 0;
      },
      std::move(done));
}

}  // namespace sixfold::server
