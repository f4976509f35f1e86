#pragma once

#include <map>
#include <set>

#include "server/accounts/caller.hpp"
#include "server/hosting/audience.hpp"
#include "server/lobby/lobby_sync.hpp"
#include "server/lobby/reservations.hpp"
#include "server/seats/offered_engine.hpp"
#include "server/tables/offered_rules.hpp"

namespace sixfold::server {

class LiveChances;
class Moderation;

/// A command's table, and the last event that the command caused there.
struct Receipt {
  TableId table;
  Seq seq = 0;
};

/// What people and bots do at tables. It checks what no single table can know: scopes, rates,
/// quotas, who has blocked whom, and whether invitees and engines exist.
///
/// A command that comes again with the same `command_id` does nothing, and gets the same receipt.
class Tables {
 public:
  /// The rematches of one game that can be opened, each after the one before has closed.
  static constexpr int max_rematch_offers = 20;

  struct Settings {
    std::span<const game::Rules> rules;
    std::span<const OfferedEngine> engines;
    int rate_scale = 1;
  };

  Tables(Relay& relay, Directory& directory, Audience& audience, LiveChances& chances, Lobby& lobby,
         LobbySync& sync, Moderation& moderation, Settings settings);

  [[nodiscard]] std::span<const game::Rules> rules() const { return settings_.rules; }
  [[nodiscard]] std::span<const OfferedEngine> engines() const { return settings_.engines; }
  [[nodiscard]] Result<game::Rules> find_rules(std::string_view key_or_id) const {
    return find_offered(settings_.rules, key_or_id);
  }

  /// Chooses the id, the seed and the origin. An invitation needs only its account's id.
  Awaitable<Receipt> create(const Caller& caller, command::Create create,
                            std::string command_id = {});

  /// Any command but a Create. One account's commands reach a table in the order of the calls.
  Awaitable<Receipt> execute(const Caller& caller, TableId id, CommandBody body,
                             std::string command_id = {});

  /// As `execute`, for the commonest command, without the cost of coroutines. The caller must live
  /// until `done` is called.
  void act(const Caller& caller, const TableId& id, command::Act action, std::string command_id,
           Completion<Seq> done);

  /// Says that the caller is ready, and takes that back when the subscriber has gone.
  Awaitable<Receipt> get_ready(const Caller& caller, Subscriber subscriber, TableId id,
                               std::string command_id);

  /// Opens the rematch of a game that is over, or takes a seat there if it is open.
  Awaitable<Receipt> rematch(const Caller& caller, TableId old, std::string command_id);

  /// The pointer is good until the next `co_await`.
  Awaitable<const Table*> read(const Caller& caller, TableId id);

  /// As `read`, but not counted: for a stream, of a table that `read` or the lobby has given it.
  Awaitable<const Table*> reread(TableId id) { return directory_.read(std::move(id)); }

  /// Tells the subscriber the events after `after`, and then all news, as Audience::watch does.
  /// With `chances` it tells those too, as LiveChances::follow does.
  Awaitable<> watch(const Caller& caller, Subscriber subscriber, TableId id, Seq after,
                    bool chances);
  Awaitable<> unwatch(Subscriber subscriber, TableId id);

  Result<void> count_watch(const Caller& caller) { return lobby_.quotas().count_watch(caller); }

  /// As `watch` from now on. It sends no history, so it is not counted.
  Result<void> follow(const Caller& caller, const Subscriber& subscriber, const Table& table) {
    return audience_.watch(subscriber, caller.account(), table, table.seq());
  }

  /// After a block, takes each of the two out of the waiting tables that the other hosts.
  void separate(const Account& blocker, const std::string& other_id);

  /// Refuses as `still_playing`, naming the table, if the account hosts or sits at a live one.
  [[nodiscard]] Result<void> require_no_table(const Account& account) const;

 private:
  Result<void> admit(const Caller& caller, const TableId& id);

  /// Counts a request to a table that is not live, which must be loaded and replayed for it.
  Result<void> count_load(const Caller& caller, const TableId& id);

  Awaitable<Seq> open(TableId id, Command command);
  Awaitable<Seq> sit(TableId id, Command command);
  Awaitable<Seq> seat_ai(TableId id, Command command);
  Awaitable<Seq> execute_within_quotas(TableId id, Command command, Holder holder, Share share);
  [[nodiscard]] Result<Share> share_of(const command::Create& create) const;
  void undo_ready(const Subscriber& subscriber, const Account& account);

  Directory& directory_;
  Audience& audience_;
  LiveChances& chances_;
  Lobby& lobby_;
  LobbySync& sync_;
  Moderation& moderation_;
  Settings settings_;
  Reservations reservations_;
  RateLimiter loads_{{.burst = 200, .interval = 100}, settings_.rate_scale};
  std::multiset<TableId> seating_;  ///< Once for each SeatAi that is on its way.

  /// By table and account: the commands that must not overtake a Sit, which reads its blocks first.
  std::map<std::pair<TableId, std::string>, std::vector<Completion<void>>, std::less<>> behind_sit_;

  std::map<Subscriber, std::set<TableId>> ready_at_;
  std::shared_ptr<void> lifetime_ = std::make_shared<bool>();  ///< Subscriptions may outlive this.
};

}  // namespace sixfold::server
