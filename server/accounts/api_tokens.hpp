#pragma once

#include <set>

#include "engine-core/table/json_field.hpp"
#include "server/accounts/caller.hpp"
#include "server/db/pool.hpp"

namespace sixfold::server {

// Those that a token may have.
BOOST_DESCRIBE_ENUM(Scope, read, play, chat)

struct TokenRequest {
  std::string label;
  std::set<Scope> scopes;

  static constexpr JsonField json_fields[]{{.name = "label", .plain = PlainText::line, .most = 60},
                                           {.name = "scopes", .most = 3}};
};
BOOST_DESCRIBE_STRUCT(TokenRequest, (), (label, scopes))

struct ApiToken {
  std::string id;
  std::string label;
  std::vector<Scope> scopes;
  Time created_at = 0;
};
BOOST_DESCRIBE_STRUCT(ApiToken, (), (id, label, scopes, created_at))

struct NewToken {
  ApiToken token;
  std::string secret;  ///< Shown this once.
};
BOOST_DESCRIBE_STRUCT(NewToken, (), (token, secret))

/// The tokens that members make for their programs. Sessions::end revokes one.
class ApiTokens {
 public:
  static constexpr int max_tokens = 20;

  explicit ApiTokens(db::Pool& pool) : pool_(pool) {}

  Awaitable<std::vector<ApiToken>> list(const Caller& caller);
  Awaitable<NewToken> create(const Caller& caller, TokenRequest request);

 private:
  db::Pool& pool_;
};

}  // namespace sixfold::server
