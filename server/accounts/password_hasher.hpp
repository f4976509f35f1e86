#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <thread>

#include "server/runtime/async.hpp"
#include "server/runtime/loop.hpp"
#include "server/runtime/work_queue.hpp"

namespace sixfold::server {

/// As PasswordHasher::hash, for a program that may block. Throws if memory is short.
std::string hash_password(const std::string& password);

/// Argon2id, one password at a time on a thread of its own: a flood of logins takes one core and
/// 64 MiB at most, and delays no move. The addresses that wait take turns.
class PasswordHasher {
 public:
  // A password that finds this many waiting is answered `unavailable`.
  static constexpr std::size_t max_waiting = 1024;
  static constexpr std::size_t max_waiting_per_address = 400;

  explicit PasswordHasher(Loop& loop);
  ~PasswordHasher();

  /// The hash is of the password's normal form, and holds its own salt and parameters.
  void hash(const std::string& address, std::string password, Completion<std::string> done);

  /// With no hash the answer is false, and takes just as long.
  void verify(const std::string& address, std::string password, std::optional<std::string> hash,
              Completion<bool> done);

  [[nodiscard]] std::size_t waiting() const { return waiting_; }

  /// Sets what is called for each password that finds the queue full.
  void on_overflow(Task handler) { on_overflow_ = std::move(handler); }

 private:
  template <class T>
  void run(const std::string& address, std::function<Result<T>()> work, Completion<T> done);
  void start_next();

  Loop& loop_;
  Task on_overflow_ = [] {};
  std::map<std::string, std::deque<Task>> by_address_;
  std::string last_served_;
  std::size_t waiting_ = 0;
  bool busy_ = false;
  WorkQueue<Task> queue_;  ///< Holds one task at most.
  std::jthread thread_;
};

}  // namespace sixfold::server
