#pragma once

#include "server/accounts/caller.hpp"

// Names, ids and tokens.
namespace sixfold::server {

constexpr std::size_t id_length = 16;

/// Refuses a name that nobody can register. A well-formed name is ASCII, so no two look alike by
/// their script, and has no space, so it is never a guest's.
Result<void> check_name(std::string_view name);

inline std::unexpected<Error> wrong_credentials() {
  return refuse(ErrorCode::wrong_credentials, "wrong name or password");
}

/// An id for an account, a session or a report.
std::string new_id();

/// An account with a new id and a made-up name.
Account new_guest();

/// A login with a new id and token.
Session new_session(Account account);

/// What is stored in a token's place. A token is random and long, so a fast hash is enough.
std::string token_digest(std::string_view token);

}  // namespace sixfold::server
