#pragma once

#include <optional>

#include "server/accounts/session_key.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/net/http.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/subscription.hpp"

namespace sixfold::server {

/// The logins and tokens that hold a socket or a stream open on this node. One that ends on any
/// node is closed here: by a hint from that node, or, if a hint may have been lost, because the
/// database no longer has it.
class OpenSessions {
 public:
  using Close = std::function<void(net::CloseCode)>;

  /// Answers with those of the sessions that have ended.
  using FindEnded =
      std::function<void(std::vector<SessionKey>, Completion<std::vector<SessionKey>>)>;

  OpenSessions(Loop& loop, Relay& relay, FindEnded find_ended);

  [[nodiscard]] Subscription add(const SessionKey& session, Close close);

  /// With no id, all of the account's.
  void end(const std::string& account_id, const std::optional<std::string>& session_id);

  /// Asks all on this node to connect again.
  void dismiss();

 private:
  struct Open {
    std::string session_id;
    Close close;
  };

  void end_here(const std::string& account_id, const std::optional<std::string>& session_id);
  void check_soon();

  Relay& relay_;
  FindEnded find_ended_;
  Timer checking_;
  Subscribers<Open> by_account_;
};

}  // namespace sixfold::server
