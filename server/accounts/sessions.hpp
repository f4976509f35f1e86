#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/accounts/session.hpp"
#include "server/runtime/unavailable.hpp"

namespace sixfold::server {

/// Where accounts are kept. It sees only the digests of tokens.
class AccountStore {
 public:
  virtual ~AccountStore() = default;

  virtual void add_guest(Account account, std::string token_digest, OnAnswer<void> done) = 0;
  virtual void find_session(std::string token_digest, OnAnswer<std::optional<Account>> done) = 0;
};

class Sessions {
 public:
  explicit Sessions(AccountStore& store) : store_(store) {}

  /// Makes a guest with a name of its own, and a session for it.
  void start_guest(OnAnswer<Session> done);

  void find(std::string_view token, OnAnswer<std::optional<Session>> done);

 private:
  AccountStore& store_;
};

}  // namespace sixfold::server
