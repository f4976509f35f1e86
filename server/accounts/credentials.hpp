#pragma once

#include "server/accounts/accounts_sql.hpp"
#include "server/http/call.hpp"

// Checking passwords, slowly enough for guessing to fail, and without shutting the owner out.
namespace sixfold::server {

ApiError wrong_credentials();

/// Refuses a password that may not be chosen.
void require_strength(const std::string& password, const std::string& name);

asio::awaitable<std::string> hash_of(const Call& call, const std::string& password);

/// The member with this name and password. An unknown name takes the same steps as a known one.
asio::awaitable<sql::Member> authenticate(Call& call, std::string name, std::string password);

/// The caller, if this is their password.
asio::awaitable<sql::Member> confirm_password(Call& call, std::string password);

/// Marks the browser as one that has been logged in under this password. Other people's guesses
/// then do not count against it. The mark outlasts the login, and lets nobody in.
void trust_browser(const Call& call, net::Response& response, const std::string& password_hash);

}  // namespace sixfold::server
