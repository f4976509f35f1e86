#include "server/accounts/sessions.hpp"

#include "server/accounts/accounts_sql.hpp"
#include "server/accounts/identity.hpp"
#include "server/hosting/relay/relay.hpp"

namespace sixfold::server {
namespace {

struct SessionEnded {
  static constexpr std::string_view topic = "session.end";
  std::string account_id;
  std::optional<std::string> session_id;
};
BOOST_DESCRIBE_STRUCT(SessionEnded, (), (account_id, session_id))

// The note of the visit is not worth a wait for the disk.
const std::string find_login = R"(
  with visit as (
    update sessions set used_at = now()
    where token_digest = $1 and used_at < now() - interval '1 hour'
    returning set_config('synchronous_commit', 'off', true)
  )
  select)" + sql::account_columns +
                               R"(, s.id, true, true, true
  from sessions s join accounts a on a.id = s.account_id
  where token_digest = $1 and not sanctioned(a.id, 'ban'))";

const std::string find_api_token = "select" + sql::account_columns + R"(, t.id,
    'read' = any(scopes), 'play' = any(scopes), 'chat' = any(scopes)
  from api_tokens t join accounts a on a.id = t.account_id
  where token_digest = $1 and not sanctioned(a.id, 'ban'))";

}  // namespace

Sessions::Sessions(Loop& loop, db::Pool& pool, Relay& relay)
    : loop_(loop), pool_(pool), relay_(relay), next_check_(loop) {
  relay.on<SessionEnded>([this](NodeId /*from*/, const SessionEnded& ended) {
    close_here(ended.account_id, ended.session_id);
  });
  relay.on_link([this](const Relay::LinkChange& /*change*/) { check_soon(); });
}

Awaitable<std::optional<Session>> Sessions::find(std::string secret, bool api_token) {
  using Row = std::tuple<Account, std::string, Scopes>;
  const std::string& query = api_token ? find_api_token : find_login;
  CO_TRY_ASSIGN(const auto row,
                co_await pool_.find<Row>(db::Queue::accounts, query, token_digest(secret)));
  if (!row) co_return std::nullopt;
  const auto& [account, id, scopes] = *row;
  co_return Session{account, secret, id, scopes, api_token};
}

Awaitable<> Sessions::end(const Caller& caller, std::optional<std::string> session_id) {
  CO_TRY(caller.require(Scope::manage));
  const std::string& account_id = caller.account().id;
  auto ended = co_await pool_.run(db::Queue::accounts,
                                  std::bind_back(sql::end_sessions, account_id, session_id));
  // A write that got no answer may have been committed all the same.
  close(account_id, session_id);
  co_return ended;
}

void Sessions::hold(const Session& session, const Subscriber& subscriber) {
  const std::string& account_id = session.account.id;
  subscriber.hold("session", session.id, by_account_.add(account_id, {session.id, subscriber}));
  spawn(loop_, close_ended({{account_id, session.id}}));
}

void Sessions::close(const std::string& account_id, const std::optional<std::string>& session_id) {
  relay_.broadcast(SessionEnded{account_id, session_id});
  close_here(account_id, session_id);
}

void Sessions::dismiss() {
  for (const std::string& account_id : by_account_.keys()) {
    by_account_.for_each(
        account_id, [](const Held& held) { held.subscriber.close(Subscriber::Close::restart); });
  }
}

void Sessions::close_here(const std::string& account_id,
                          const std::optional<std::string>& session_id) {
  by_account_.for_each(account_id, [&](const Held& held) {
    if (session_id && *session_id != held.session_id) return;
    held.subscriber.close(Subscriber::Close::session_ended);
  });
}

Awaitable<> Sessions::close_ended(std::vector<std::pair<std::string, std::string>> sessions) {
  const char* query = R"(
    select * from unnest($1::text[], $2::text[]) as s(account_id, id)
    where sanctioned(s.account_id, 'ban')
      or not (exists (select from sessions where account_id = s.account_id and id = s.id)
              or exists (select from api_tokens where account_id = s.account_id and id = s.id)))";
  const auto ended = co_await pool_.query<std::pair<std::string, std::string>>(
      db::Queue::accounts, query, std::views::keys(sessions), std::views::values(sessions));
  if (!ended) {
    check_soon();
    co_return unavailable();
  }
  for (const auto& [account_id, session_id] : *ended) close_here(account_id, session_id);
  co_return Result<void>();
}

void Sessions::check_soon() {
  constexpr Millis gathering_time = 500;
  if (next_check_.pending()) return;
  next_check_.start(gathering_time, [this] {
    std::vector<std::pair<std::string, std::string>> all;
    for (const std::string& id : by_account_.keys()) {
      by_account_.for_each(id, [&](const Held& held) { all.emplace_back(id, held.session_id); });
    }
    spawn(loop_, close_ended(std::move(all)));
  });
}

}  // namespace sixfold::server
