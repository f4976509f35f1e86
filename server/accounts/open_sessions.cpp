#include "server/accounts/open_sessions.hpp"

#include <boost/json/value.hpp>

#include "engine-core/table/json_reading.hpp"

namespace sixfold::server {

namespace json = boost::json;

OpenSessions::OpenSessions(Loop& loop, Relay& relay, FindEnded find_ended)
    : relay_(relay), find_ended_(std::move(find_ended)), checking_(loop) {
  relay.on("session.end", [this](NodeId /*from*/, const json::value& message) {
    end_here(text_at(message, "account"), has_field(message, "session")
                                              ? std::optional(text_at(message, "session"))
                                              : std::nullopt);
  });
  relay.on_link([this](const Relay::LinkChange& /*change*/) { check_soon(); });
}

Subscription OpenSessions::add(const SessionKey& session, Close close) {
  return by_account_.add(session.account_id, {session.id, std::move(close)});
}

void OpenSessions::end(const std::string& account_id,
                       const std::optional<std::string>& session_id) {
  json::object message{{"account", account_id}};
  if (session_id) message["session"] = *session_id;
  relay_.broadcast("session.end", std::move(message));
  end_here(account_id, session_id);
}

void OpenSessions::dismiss() {
  for (const std::string& account_id : by_account_.keys()) {
    by_account_.for_each(account_id,
                         [](const Open& open) { open.close(net::CloseCode::service_restart); });
  }
}

void OpenSessions::end_here(const std::string& account_id,
                            const std::optional<std::string>& session_id) {
  by_account_.for_each(account_id, [&](const Open& open) {
    if (!session_id || *session_id == open.session_id) open.close(net::CloseCode::session_ended);
  });
}

void OpenSessions::check_soon() {
  constexpr Millis gathering_time = 500;
  if (checking_.pending()) return;
  checking_.start(gathering_time, [this] {
    std::vector<SessionKey> sessions;
    for (const std::string& account_id : by_account_.keys()) {
      by_account_.for_each(
          account_id, [&](const Open& open) { sessions.push_back({account_id, open.session_id}); });
    }
    find_ended_(std::move(sessions), [this](const auto& ended) {
      if (!ended) return check_soon();
      for (const SessionKey& session : *ended) end_here(session.account_id, session.id);
    });
  });
}

}  // namespace sixfold::server
