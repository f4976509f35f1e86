#pragma once

#include <set>

#include "server/accounts/caller.hpp"
#include "server/db/pool.hpp"
#include "server/runtime/subscriber.hpp"

namespace sixfold::server {

class Relay;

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

/// Finds and ends logins and API tokens, makes the tokens, and knows the subscribers that each has
/// on this node. One that ends on any node is closed here: by a hint from that node or, if a hint
/// may have been lost, because the database no longer has it.
class Sessions {
 public:
  static constexpr int max_tokens = 20;

  Sessions(Loop& loop, db::Pool& pool, Relay& relay);

  /// The session that a cookie's or an API token's secret proves. A banned account has none.
  Awaitable<std::optional<Session>> find(std::string secret, bool api_token);

  Awaitable<std::vector<ApiToken>> tokens(const Caller& caller);
  Awaitable<NewToken> create_token(const Caller& caller, TokenRequest request);

  /// Ends the caller's login or API token with this id or, with none, all of them.
  Awaitable<> end(const Caller& caller, std::optional<std::string> session_id);

  /// Runs a write that ends the account's sessions or changes who they stand for, and unless it
  /// refuses, closes their subscribers. Those whose session lives will return.
  Awaitable<> change(std::string account_id, Awaitable<> write);

  /// Closes the subscriber when its session ends, or has ended while the subscriber connected.
  void hold(const Caller& caller, const Subscriber& subscriber);

  /// Closes the subscribers of this session or, with no id, all of the account's, on every node.
  void close(const std::string& account_id, const std::optional<std::string>& session_id = {});

  enum class Whom { all, guests };

  /// Asks subscribers on this node to connect again.
  void dismiss(Whom whom = Whom::all);

  [[nodiscard]] GuestRights guest_rights() const { return guest_rights_; }

  /// Guests who are connected must then come again, under the new rights.
  void set_guest_rights(GuestRights rights);

 private:
  struct Held {
    std::string session_id;
    Subscriber subscriber;
    bool guest = false;
  };

  void close_here(const std::string& account_id, const std::optional<std::string>& session_id);

  /// Closes those that have ended, of these pairs of an account's id and a session's.
  Awaitable<> close_ended(std::vector<std::pair<std::string, std::string>> sessions);
  void check_arrivals();
  void check_soon();

  Loop& loop_;
  db::Pool& pool_;
  Relay& relay_;
  GuestRights guest_rights_;
  Timer next_check_;
  Timer next_arrivals_{loop_};
  std::vector<std::pair<std::string, std::string>> unchecked_;  ///< As `close_ended` takes them.
  Subscribers<Held> by_account_;
};

}  // namespace sixfold::server
