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

// These two select a Session without its secret. The note of the visit is not worth a wait for the
// disk.
const std::string find_login = R"(
  with visit as (
    update sessions set used_at = now()
    where token_digest = $1 and used_at < now() - interval '1 hour'
    returning set_config('synchronous_commit', 'off', true)
  )
  select)" + sql::account_columns +
                               R"(, '', s.id, false, '{}', a.role
  from sessions s join accounts a on a.id = s.account_id
  where token_digest = $1 and not sanctioned(a.id, 'ban'))";

const std::string find_api_token = "select" + sql::account_columns + R"(, '', t.id, true, scopes,
    'member'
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
  const std::string& query = api_token ? find_api_token : find_login;
  auto found = co_await pool_.find<Session>(db::Queue::accounts, query, token_digest(secret));
  if (found && *found) (*found)->token = std::move(secret);
  co_return found;
}

Awaitable<std::vector<ApiToken>> Sessions::tokens(const Caller& caller) {
  CO_TRY(caller.require(Scope::manage));
  const char* query = R"(
    select id, label, scopes, millis(created_at) from api_tokens
    where account_id = $1 order by created_at)";
  co_return co_await pool_.query<ApiToken>(db::Queue::accounts, query, caller.account().id);
}

Awaitable<NewToken> Sessions::create_token(const Caller& caller, TokenRequest request) {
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

Awaitable<> Sessions::end(const Caller& caller, std::optional<std::string> session_id) {
  CO_TRY(caller.require(Scope::manage));
  const std::string& account_id = caller.account().id;
  auto ended = co_await pool_.run(db::Queue::accounts,
                                  std::bind_back(sql::end_sessions, account_id, session_id));
  // A write that got no answer may have been committed all the same.
  close(account_id, session_id);
  co_return ended;
}

Awaitable<> Sessions::change(std::string account_id, Awaitable<> write) {
  auto written = co_await std::move(write);
  if (written || written.error().code == ErrorCode::unavailable) close(account_id);
  co_return written;
}

void Sessions::hold(const Caller& caller, const Subscriber& subscriber) {
  const Session& session = caller.session.value();
  const bool guest = session.account.guest;
  if (guest && caller.guest_rights != guest_rights_) subscriber.close(Subscriber::Close::restart);
  const std::string& account_id = session.account.id;
  subscriber.hold("session", session.id,
                  by_account_.add(account_id, {session.id, subscriber, guest}));
  unchecked_.emplace_back(account_id, session.id);
  if (!next_arrivals_.pending()) check_arrivals();
}

// The first is checked at once, and those that follow closely share a query.
void Sessions::check_arrivals() {
  constexpr Millis gathering_time = 50;
  if (unchecked_.empty()) return;
  spawn(loop_, close_ended(std::exchange(unchecked_, {})));
  next_arrivals_.start(gathering_time, [this] { check_arrivals(); });
}

void Sessions::close(const std::string& account_id, const std::optional<std::string>& session_id) {
  relay_.broadcast(SessionEnded{account_id, session_id});
  close_here(account_id, session_id);
}

void Sessions::set_guest_rights(GuestRights rights) {
  if (std::exchange(guest_rights_, rights) != rights) dismiss(Whom::guests);
}

void Sessions::dismiss(Whom whom) {
  for (const std::string& account_id : by_account_.keys()) {
    by_account_.for_each(account_id, [whom](const Held& held) {
      if (held.guest || whom == Whom::all) held.subscriber.close(Subscriber::Close::restart);
    });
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
      or not exists (
        select from sessions where account_id = s.account_id and id = s.id
        union all select from api_tokens where account_id = s.account_id and id = s.id))";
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
