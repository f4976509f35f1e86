#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <thread>

#include "server/runtime/async.hpp"
#include "server/runtime/work_queue.hpp"

namespace sixfold::server {

class Metrics;

/// The form in which a password is measured and hashed: Unicode's NFC. Keyboards differ in whether
/// they send "ü" as one character or as "u" and a mark.
std::string normal_password(const std::string& password);

/// As PasswordHasher::hash, for a program that may block. Throws if memory is short.
std::string hash_password(const std::string& password);

/// Argon2id, one password at a time on a thread of its own: a flood of logins takes one core and
/// 64 MiB at most, and delays no move. The addresses that wait take turns.
class PasswordHasher {
 public:
  // A password that finds this many waiting is answered `unavailable`.
  static constexpr std::size_t max_waiting = 1024;
  static constexpr std::size_t max_waiting_per_address = 400;

  PasswordHasher(Loop& loop, Metrics& metrics);
  ~PasswordHasher();

  /// The hash is of the password's normal form, and holds its own salt and parameters.
  Awaitable<std::string> hash(std::string address, std::string password);

  /// With no hash the answer is false, and takes just as long.
  Awaitable<bool> verify(std::string address, std::string password,
                         std::optional<std::string> hash);

 private:
  template <class T>
  Awaitable<T> run(std::string address, std::function<Result<T>()> work);
  void start_next();

  Loop& loop_;
  Metrics& metrics_;
  std::map<std::string, std::deque<Task>> by_address_;
  std::string last_served_;
  std::size_t waiting_ = 0;
  bool busy_ = false;
  WorkQueue<Task> queue_;  ///< Holds one task at most.
  std::jthread thread_;
};

}  // namespace sixfold::server
