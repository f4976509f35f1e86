#pragma once

#include <map>
#include <span>

#include "engine-core/table/fields.hpp"
#include "server/accounts/accounts.hpp"
#include "server/app/services.hpp"
#include "server/db/reader.hpp"
#include "server/http/rates.hpp"
#include "server/http/router.hpp"
#include "server/ratings/players.hpp"
#include "server/runtime/async.hpp"

// What a route's handler is given. Whatever refuses here throws an ApiError or a MalformedMessage.
namespace sixfold::server {

namespace bots {
struct Desk;
}

/// What handlers call.
struct Backend {
  const Services& services;
  Accounts& accounts;
  Sessions& sessions;
  Players& players;
  bots::Desk& desk;
  Rates rates;
};

using ApiCode = ErrorCode;

struct ApiError : Error {
  explicit ApiError(Error error) : Error(std::move(error)) {}
  ApiError(ErrorCode kind, std::string text) : Error(kind, std::move(text)) {}

  static ApiError unavailable() { return ApiError(server::unavailable().error()); }
  static ApiError no_such(std::string_view thing) {
    return {ErrorCode::not_found, "there is no such " + std::string(thing)};
  }
};

/// Which of an account's allowances a request draws on.
enum class Pace { requests, moves };

/// An operation of openapi.json.
struct Route {
  std::string_view method;
  std::string_view path;
  Access access;
  Reply (*handle)(Call& call);
  Pace pace = Pace::requests;
};

void add_routes(Router& router, std::span<const Route> routes);

std::span<const Route> socket_routes();

/// Counts a deed, or refuses it. `deeds` goes on from "too many".
void spend(RateLimiter& limiter, const std::string& key, std::string_view deeds);

/// Awaits the answer to a question that is put with an OnAnswer.
template <class T>
asio::awaitable<T> asked(std::function<void(Completion<T>)> put) {
  auto answer = co_await suspend<T>(std::move(put));
  if (!answer) throw ApiError::unavailable();
  co_return *std::move(answer);
}

/// The value, or its error thrown.
template <class T>
T must(Result<T> result) {
  if (!result) throw ApiError(result.error());
  return *std::move(result);
}

/// The value, or a refusal that says that there is no such `thing`.
template <class T>
T found(std::optional<T> value, std::string_view thing) {
  if (!value) throw ApiError::no_such(thing);
  return *std::move(value);
}

}  // namespace sixfold::server
