#include "server/accounts/password_hasher.hpp"

#include <algorithm>
#include <array>

#include <sodium.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include "server/runtime/metrics.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server {
namespace {

std::string normalised(const std::string& text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  if (const auto* normalizer = form(status)) {
    normalizer->normalizeUTF8(0, text, sink, nullptr, status);
  }
  // With ICU's data linked in, nothing else can fail.
  if (U_FAILURE(status)) throw std::bad_alloc();
  return result;
}

/// Fails only for want of memory.
Result<std::string> argon2id(const std::string& password) {
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(),
                                 crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                 crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) != 0) {
    return unavailable();
  }
  return hash.data();
}

Result<bool> matches(const std::string& password, const std::optional<std::string>& hash) {
  // An older hash is of the password as it was typed then.
  std::vector<std::string> forms{normal_password(password)};
  for (const auto& form : {password, normalised(password, icu::Normalizer2::getNFDInstance)}) {
    if (!std::ranges::contains(forms, form)) forms.push_back(form);
  }
  for (const std::string& form : forms) {
    if (!hash && !argon2id(form)) return unavailable();
    if (hash && crypto_pwhash_str_verify(hash->c_str(), form.data(), form.size()) == 0) return true;
  }
  return false;
}

}  // namespace

std::string normal_password(const std::string& password) {
  return normalised(password, icu::Normalizer2::getNFCInstance);
}

std::string hash_password(const std::string& password) {
  if (sodium_init() < 0) throw SetupError("libsodium cannot start");
  if (auto hash = argon2id(normal_password(password))) return *std::move(hash);
  throw std::runtime_error("there is too little memory to hash a password");
}

PasswordHasher::PasswordHasher(Loop& loop, Metrics& metrics) : loop_(loop), metrics_(metrics) {
  if (sodium_init() < 0) throw SetupError("libsodium cannot start");
  metrics.count("overflows_total", {"passwords"}, 0);
  metrics.watch("queue_length", [this] { return static_cast<double>(waiting_); }, {"passwords"});
  thread_ = std::jthread([this] {
    while (auto task = queue_.take()) (*task)();
  });
}

PasswordHasher::~PasswordHasher() { queue_.close(); }

template <class T>
Awaitable<T> PasswordHasher::run(std::string address, std::function<Result<T>()> work) {
  const auto own = by_address_.find(address);
  if (waiting_ >= max_waiting ||
      (own != by_address_.end() && own->second.size() >= max_waiting_per_address)) {
    metrics_.count("overflows_total", {"passwords"});
    co_return unavailable();
  }
  co_return co_await suspend<T>([&](Completion<T> done) {
    ++waiting_;
    by_address_[address].emplace_back([this, &work, done = std::move(done)]() mutable {
      loop_.post([this, result = work(), done = std::move(done)]() mutable {
        start_next();
        done(std::move(result));
      });
    });
    if (!busy_) start_next();
  });
}

void PasswordHasher::start_next() {
  busy_ = waiting_ > 0;
  if (!busy_) return;
  auto next = by_address_.upper_bound(last_served_);
  if (next == by_address_.end()) next = by_address_.begin();
  auto& [address, tasks] = *next;
  last_served_ = address;
  queue_.push(std::move(tasks.front()));
  tasks.pop_front();
  --waiting_;
  if (tasks.empty()) by_address_.erase(next);
}

Awaitable<std::string> PasswordHasher::hash(std::string address, std::string password) {
  return run<std::string>(std::move(address), [password = std::move(password)] {
    return argon2id(normal_password(password));
  });
}

Awaitable<bool> PasswordHasher::verify(std::string address, std::string password,
                                       std::optional<std::string> hash) {
  return run<bool>(std::move(address),
                   std::bind_front(matches, std::move(password), std::move(hash)));
}

}  // namespace sixfold::server
