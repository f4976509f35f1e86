#include "server/lobby/turns.hpp"

#include "engine-core/table/timing.hpp"

namespace sixfold::server {

Result<void> Turns::watch(const Caller& caller, const Subscriber& subscriber) {
  if (!caller.require(Scope::play)) TRY(caller.require(Scope::read));
  TRY(lobby_.quotas().count_watch(caller));
  const std::string& account_id = caller.account().id;
  if (const auto [entry, is_new] = players_.try_emplace(account_id); is_new) {
    entry->second.changes =
        lobby_.follow(account_id, std::bind_front(&Turns::update, this, account_id));
    for (const TableSummary* table : lobby_.tables_of(caller.account())) {
      update(account_id, table->id);
    }
  }
  tell_soon(account_id);
  subscriber.hold(
      "turns", {},
      subscribers_.add(account_id, subscriber, std::bind_front(&Turns::leave, this, account_id)));
  return {};
}

void Turns::leave(const std::string& account_id) {
  if (subscribers_.contains(account_id)) return;
  const auto player = players_.extract(account_id);
  for (const TableId& id : player.mapped().games) drop(id);
}

void Turns::update(const std::string& account_id, const TableId& id) {
  const TableSummary* table = lobby_.find(id);
  const auto is_own = [&](const Seat& seat) {
    return seat.person() != nullptr && seat.person()->id == account_id;
  };
  const bool plays = table != nullptr && table->status == Status::playing &&
                     std::ranges::any_of(table->seats, is_own);
  std::set<TableId>& games = players_.at(account_id).games;
  if (plays == games.contains(id)) return;
  tell_soon(account_id);
  if (!plays) {
    games.erase(id);
    return drop(id);
  }
  games.insert(id);
  if (games_[id].players++ > 0) return;
  directory_.keep(id, Directory::Keeper::turns, true);
  spawn(loop_, look_at(id));
}

void Turns::drop(const TableId& id) {
  if (--games_.at(id).players > 0) return;
  directory_.keep(id, Directory::Keeper::turns, false);
  games_.erase(id);
}

Awaitable<> Turns::look_at(TableId id) {
  co_await sleep_for(0);  // The lobby may be in the middle of a change.
  CO_TRY_ASSIGN(const Table* table, co_await directory_.read(std::move(id)));
  on_events(*table, {});
  co_return Result<void>();
}

void Turns::on_events(const Table& table, std::span<const Event> /*events*/) {
  if (games_.empty()) return;
  const auto found = games_.find(table.id());
  if (found == games_.end()) return;
  Game& game = found->second;
  tell_soon(game.mover);
  const Account* mover = table.status() == Status::playing ? table.mover().person() : nullptr;
  game.mover = mover != nullptr ? mover->id : "";
  if (mover == nullptr) return;
  game.deadline = first_move_deadline(table);
  if (clock_runs(table)) game.deadline = table.running_since() + table.mover().clock;
  tell_soon(game.mover);
}

void Turns::tell_soon(const std::string& account_id) {
  if (!players_.contains(account_id)) return;
  due_.insert(account_id);
  if (telling_.pending()) return;
  telling_.start(interval, [this] {
    for (const std::string& each : std::exchange(due_, {})) tell(each);
  });
}

void Turns::tell(const std::string& account_id) const {
  const auto player = players_.find(account_id);
  if (player == players_.end()) return;
  OwnTurns own;
  for (const TableId& id : player->second.games) {
    const Game& game = games_.at(id);
    if (game.mover != account_id) continue;
    own.turns.emplace_back(
        id, game.deadline.transform([](Time end) { return std::max<Millis>(end - now(), 0); }));
  }
  const News news(own);
  subscribers_.for_each(account_id, [&](const Subscriber& subscriber) { subscriber.tell(news); });
}

}  // namespace sixfold::server
