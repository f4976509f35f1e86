#include "server/accounts/api_tokens.hpp"

#include "server/accounts/accounts_sql.hpp"
#include "server/accounts/identity.hpp"

namespace sixfold::server {

Awaitable<std::vector<ApiToken>> ApiTokens::list(const Caller& caller) {
  CO_TRY(caller.require(Scope::manage));
  const char* query = R"(
    select id, label, scopes, millis(created_at) from api_tokens
    where account_id = $1 order by created_at)";
  co_return co_await pool_.query<ApiToken>(db::Queue::accounts, query, caller.account().id);
}

Awaitable<NewToken> ApiTokens::create(const Caller& caller, TokenRequest request) {
  if (request.scopes.empty()) {
    co_return refuse(ErrorCode::malformed_message,
                     "'scopes' must list one or more of read, play and chat");
  }
  CO_TRY(caller.require_member(Scope::manage));
  const Session session = new_session(caller.account());
  // One at a time, so that two requests cannot both take the last place.
  co_return co_await pool_.run(db::Queue::ordered, [&](db::Connection& db) -> Result<NewToken> {
    const char* statement = R"(
      insert into api_tokens (account_id, id, token_digest, label, scopes)
      select $1, $2, $3, $4, $5
      where (select count(*) from api_tokens where account_id = $1 and id <> $2) < $6
        and exists (select from sessions where account_id = $1 and id = $7 for key share)
      on conflict (token_digest) do update set label = excluded.label
      returning id, label, scopes, millis(created_at))";
    const auto token =
        db.find<ApiToken>(statement, session.account.id, session.id, token_digest(session.token),
                          request.label, request.scopes, max_tokens, caller.session->id);
    if (token) return NewToken{*token, session.token};
    TRY(sql::require_login(db, *caller.session));
    return refuse(ErrorCode::limit_reached,
                  std::format("you have {} tokens: revoke one first", max_tokens));
  });
}

}  // namespace sixfold::server
