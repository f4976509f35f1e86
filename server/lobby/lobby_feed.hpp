#pragma once

#include <map>
#include <set>

#include "server/lobby/lobby.hpp"
#include "server/runtime/subscriber.hpp"

namespace sixfold::server {

/// What a subscriber wants of the lobby, besides its account's own tables.
struct LobbyQuery {
  std::optional<TableFilter> listed;
  std::optional<Cursor> invitations_after;
};

/// What a subscriber that watches the lobby hears.
struct LobbyView {
  const Page& listed;
  TableFilter filter;
  Summaries own;
  Page invitations;
};

/// Tells the lobby to those who watch it. A change at an account's own tables goes to that account
/// alone. The public lists go round at a fixed number of bytes a second, so a crowd gets them less
/// often and costs no more.
class LobbyFeed {
 public:
  /// Changes within this time go out as one message.
  static constexpr Millis interval = 200;
  static constexpr std::size_t list_bytes_per_second = 16 << 20;

  LobbyFeed(Loop& loop, Lobby& lobby);

  /// Tells the lobby now and as it changes: the page of public tables that the query names, if any,
  /// and the caller's own tables, if its scopes allow.
  Result<void> watch(const Caller& caller, const Subscriber& subscriber, LobbyQuery query);
  static void unwatch(const Subscriber& subscriber) { subscriber.release("lobby", {}); }

 private:
  /// A page of public tables, made once for all who watch it.
  struct List {
    int readers = 0;
    std::uint64_t changes_seen = 0;
    Page page;
    std::string content;        ///< What the page shows, to tell whether it has changed.
    std::uint64_t version = 0;  ///< Rises when it has.
    std::shared_ptr<const std::string> shared_text;  ///< The message for all who have no table.
  };

  struct Watcher {
    std::optional<Account> account;
    LobbyQuery query;
    Subscription changes;
    std::uint64_t version = 0;  ///< Of the list that it has.
  };

  void remove(const Subscriber& subscriber);
  void tell_soon(const Subscriber& subscriber);

  /// These two return what they cost, in bytes.
  std::size_t update_list(const TableFilter& filter);
  std::size_t tell(const Subscriber& subscriber);

  void start_round_soon();
  void continue_round();

  Lobby& lobby_;
  std::map<Subscriber, Watcher> watchers_;
  std::set<Subscriber> list_readers_;
  std::set<Subscriber> due_;  ///< Their own tables have changed.
  Timer own_news_;

  std::map<TableFilter, List> lists_;
  std::uint64_t changes_ = 1;
  Timer round_;
  std::optional<Subscriber> reached_;  ///< The last reader of this round so far.
  bool round_is_due_ = false;
  std::shared_ptr<void> lifetime_ = std::make_shared<bool>();  ///< Subscriptions may outlive this.
};

}  // namespace sixfold::server
