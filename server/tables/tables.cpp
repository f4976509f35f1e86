#include "server/tables/tables.hpp"

#include <algorithm>

#include "engine-core/game/chess_game.hpp"
#include "engine-core/table/command_json.hpp"
#include "engine-core/table/decide.hpp"
#include "server/lobby/seek_pool.hpp"
#include "server/moderation/moderation.hpp"
#include "server/runtime/secrets.hpp"
#include "server/seats/live_chances.hpp"

namespace sixfold::server {
namespace {

Command command_of(const Caller& caller, std::string id, CommandBody body) {
  return {.author = caller.account(),
          .id = std::move(id),
          .body = std::move(body),
          .round_trip = caller.round_trip};
}

/// Such as " with Ada, Bob and the AI". Empty for one who is alone.
std::string other_players_text(const TableSummary& table, const Account& own) {
  std::vector<std::string> names;
  bool ai = false;
  for (const Seat& seat : table.seats) {
    const Account* person = seat.holder();
    if (person != nullptr && person->id != own.id) names.push_back(person->name);
    ai |= seat.ai() != nullptr;
  }
  if (ai) names.emplace_back("the AI");
  std::string text;
  for (const std::string& name : names) {
    text.append(text.empty() ? " with " : &name == &names.back() ? " and " : ", ").append(name);
  }
  return text;
}

}  // namespace

Tables::Tables(Relay& relay, Directory& directory, Audience& audience, LiveChances& chances,
               Lobby& lobby, LobbySync& sync, Moderation& moderation, Settings settings)
    : directory_(directory),
      audience_(audience),
      chances_(chances),
      lobby_(lobby),
      sync_(sync),
      moderation_(moderation),
      settings_(settings),
      reservations_(relay, lobby.quotas()) {
  relay.serve<OpenMatch>([this](NodeId /*from*/, OpenMatch match) {
    return open(std::move(match.table), std::move(match.command));
  });
}

Awaitable<Receipt> Tables::create(const Caller& caller, command::Create create,
                                  std::string command_id) {
  CO_TRY(caller.require(Scope::play));
  CO_TRY(lobby_.quotas().count_request(caller));
  create.seed = random_number();
  create.origin = origin_of(caller.address);
  // A resend finds the same table, and without the token nobody can guess a private one.
  const TableId id = command_id.empty()
                         ? random_text(table_id_length)
                         : digest_text(caller.session->token + ":" + command_id, table_id_length);
  CO_TRY_ASSIGN(const Seq seq,
                co_await open(id, command_of(caller, std::move(command_id), std::move(create))));
  co_return Receipt{id, seq};
}

Awaitable<Receipt> Tables::execute(const Caller& caller, TableId id, CommandBody body,
                                   std::string command_id) {
  CO_TRY(admit(caller, id));
  const auto key = [&] { return std::pair(id, caller.account().id); };
  while (!behind_sit_.empty() && behind_sit_.contains(key())) {
    CO_TRY(co_await suspend<void>(
        [&](Completion<void> resume) { behind_sit_.at(key()).push_back(std::move(resume)); }));
  }

  Command command = command_of(caller, std::move(command_id), std::move(body));
  Result<Seq> seq;
  if (std::holds_alternative<command::Sit>(command.body)) {
    behind_sit_.try_emplace(key());
    seq = co_await sit(id, std::move(command));
    const auto behind = behind_sit_.extract(key());
    for (Completion<void>& resume : behind.mapped()) resume({});
  } else if (std::holds_alternative<command::SeatAi>(command.body)) {
    seq = co_await seat_ai(id, std::move(command));
  } else {
    seq = co_await directory_.execute(id, std::move(command));
  }
  co_return seq.transform([&](Seq last) { return Receipt{id, last}; });
}

void Tables::act(const Caller& caller, const TableId& id, command::Act action,
                 std::string command_id, Completion<Seq> done) {
  if (const auto sit =
          behind_sit_.find(std::pair<std::string_view, std::string_view>(id, caller.account().id));
      sit != behind_sit_.end()) {
    sit->second.emplace_back([this, &caller, id = id, action = std::move(action),
                              command_id = std::move(command_id),
                              done = std::move(done)](const auto& /*sat*/) mutable {
      act(caller, id, std::move(action), std::move(command_id), std::move(done));
    });
  } else if (auto admitted = admit(caller, id)) {
    directory_.execute(id, command_of(caller, std::move(command_id), std::move(action)),
                       std::move(done));
  } else {
    done(std::unexpected(std::move(admitted).error()));
  }
}

Awaitable<Receipt> Tables::get_ready(const Caller& caller, Subscriber subscriber, TableId id,
                                     std::string command_id) {
  const command::SetReady ready{true};
  CO_TRY_ASSIGN(Receipt receipt, co_await execute(caller, id, ready, std::move(command_id)));
  const auto [entry, first] = ready_at_.try_emplace(subscriber);
  std::erase_if(entry->second, [&](const TableId& each) { return !lobby_.contains(each); });
  entry->second.insert(id);
  if (first) {
    const auto undo = std::bind_front(&Tables::undo_ready, this, subscriber, caller.account());
    subscriber.hold("ready", {}, Subscription(lifetime_, undo));
  }
  co_return receipt;
}

void Tables::undo_ready(const Subscriber& subscriber, const Account& account) {
  const auto ready_at = ready_at_.extract(subscriber);
  for (const TableId& id : ready_at.mapped()) {
    const TableSummary* table = lobby_.find(id);
    if (table == nullptr || table->status != Status::waiting) continue;
    directory_.send(id, {.author = account, .body = command::SetReady{false}});
  }
}

Awaitable<Receipt> Tables::rematch(const Caller& caller, TableId old, std::string command_id) {
  CO_TRY(caller.require(Scope::play));
  CO_TRY(lobby_.quotas().count_request(caller));
  CO_TRY_ASSIGN(const Table* played, co_await directory_.read(old));
  CO_TRY_ASSIGN(command::Create create, rematch_of(*played, caller.account()));
  create.origin = origin_of(caller.address);
  Command command = command_of(caller, std::move(command_id), std::move(create));

  for (int offer = 0; offer < max_rematch_offers; ++offer) {
    // Players who ask at the same moment meet at one table.
    const std::string number = offer == 0 ? "" : ":" + std::to_string(offer);
    const TableId next = digest_text(std::format("rematch:{}{}", old, number), table_id_length);
    const auto table = co_await directory_.read(next);
    if (!table || (*table)->status() != Status::closed) {
      CO_TRY_ASSIGN(const Seq seq, co_await open(next, std::move(command)));
      audience_.offer_rematch({old, next, caller.account()});
      co_return Receipt{next, seq};
    }
    if (const auto resent = (*table)->result_of(command.key())) co_return Receipt{next, *resent};
  }
  co_return refuse(ErrorCode::limit_reached,
                   "this game has had too many offers of a rematch: send a challenge");
}

Awaitable<const Table*> Tables::read(const Caller& caller, TableId id) {
  CO_TRY(caller.require(Scope::any));
  CO_TRY(count_load(caller, id));
  co_return co_await directory_.read(id);
}

Awaitable<> Tables::watch(const Caller& caller, Subscriber subscriber, TableId id, Seq after,
                          bool chances) {
  CO_TRY(caller.require(Scope::any));
  CO_TRY(count_watch(caller));
  CO_TRY_ASSIGN(const Table* table, co_await directory_.read(id));
  CO_TRY(audience_.watch(subscriber, caller.account(), *table, after));
  if (chances) {
    chances_.follow(subscriber, caller.account(), *table);
  } else {
    LiveChances::unfollow(subscriber, id);
  }
  co_return Result<void>();
}

Awaitable<> Tables::unwatch(Subscriber subscriber, TableId id) {
  // Through the table's mailbox, so that it cannot overtake a watch that is waiting there.
  if (directory_.holds(id)) std::ignore = co_await directory_.read(id);
  Audience::unwatch(subscriber, id);
  LiveChances::unfollow(subscriber, id);
  co_return Result<void>();
}

void Tables::separate(const Account& blocker, const std::string& other_id) {
  // Every such table is asked, since a Sit that the lobby has yet to hear of may be ahead.
  std::vector<TableId> hosted;
  for (const Account& host : {blocker, Account{.id = other_id}}) {
    for (const TableSummary* table : lobby_.tables_of(host)) {
      if (table->host.id == host.id && table->status == Status::waiting)
        hosted.push_back(table->id);
    }
  }
  for (const TableId& id : hosted) {
    directory_.send(id, {.author = blocker,
                         .id = random_text(table_id_length),
                         .body = command::Separate{{other_id}}});
  }
}

Result<void> Tables::require_no_table(const Account& account) const {
  const Summaries held = lobby_.tables_of(account);
  if (held.empty()) return {};
  const TableSummary& table = *held.front();
  const auto rules = find_rules(table.rules);
  const std::string what =
      (rules ? " of " + rules->title : "") + other_players_text(table, account);
  return refuse(ErrorCode::still_playing,
                table.status == Status::playing
                    ? "your game" + what + " is still on: finish it first"
                    : "your table" + what + " is still open: leave or close it first");
}

Result<void> Tables::admit(const Caller& caller, const TableId& id) {
  TRY(caller.require(Scope::play));
  return count_load(caller, id);
}

Result<void> Tables::count_load(const Caller& caller, const TableId& id) {
  if (directory_.holds(id) || lobby_.contains(id)) return {};
  if (!is_table_id(id)) return refuse(ErrorCode::no_such_table, "there is no such table");
  return loads_.spend(caller.account().id, "requests about tables that are not live");
}

Awaitable<Seq> Tables::open(TableId id, Command command) {
  CO_TRY(lobby_.may_join(command.author, id));
  auto& create = std::get<command::Create>(command.body);
  if (!create.invitations.empty()) {
    std::vector<std::string> ids;
    ids.reserve(create.invitations.size());
    for (const auto& invitation : create.invitations) ids.push_back(invitation.account.id);
    CO_TRY_ASSIGN(const auto invitees, co_await moderation_.invitees(ids, command.author.id));
    for (auto& invitation : create.invitations) {
      const auto known = std::ranges::find(invitees, invitation.account.id, &Account::id);
      // One answer whether they are unknown or have a block, so that a block is not given away.
      if (known == invitees.end()) {
        co_return refuse(ErrorCode::no_such_account, "that player cannot be invited");
      }
      invitation.account = *known;
    }
  }
  CO_TRY_ASSIGN(const Share share, lobby_.contains(id) ? Share() : share_of(create));
  const Holder holder{command.author.id, create.origin};
  co_return co_await execute_within_quotas(id, std::move(command), holder, share);
}

Awaitable<Seq> Tables::sit(TableId id, Command command) {
  CO_TRY(lobby_.may_join(command.author, id));
  CO_TRY_ASSIGN(auto blocked, co_await moderation_.blocks_of(command.author.id));
  std::get<command::Sit>(command.body).blocked = std::move(blocked);
  co_return co_await directory_.execute(id, std::move(command));
}

Awaitable<Seq> Tables::seat_ai(TableId id, Command command) {
  // If the table is live after all, the lobby knows it by the time that it can be read.
  if (!lobby_.contains(id)) CO_TRY(co_await directory_.read(id));
  const TableSummary* table = lobby_.find(id);
  if (table == nullptr || table->status != Status::waiting) {
    co_return co_await directory_.execute(id, std::move(command));
  }
  const Ai& ai = std::get<command::SeatAi>(command.body).ai;
  CO_TRY(require_engine(settings_.engines, ai.engine, table->rules));

  const auto others = std::ranges::count(table->seats, nullptr, &Seat::ai);
  const bool last = std::cmp_less_equal(others, 1 + seating_.count(id));
  const Share share{.ai_seats = 1, .ai_tables = last ? 1 : 0};
  const Holder holder{command.author.id, table->origin};
  const auto seating = seating_.insert(id);
  auto seq = co_await execute_within_quotas(id, std::move(command), holder, share);
  seating_.erase(seating);
  co_return seq;
}

Awaitable<Seq> Tables::execute_within_quotas(TableId id, Command command, Holder holder,
                                             Share share) {
  CO_TRY_ASSIGN(Task release, co_await reservations_.reserve(holder, share));
  auto seq = co_await directory_.execute(id, std::move(command));
  if (seq) sync_.record_origin(id, holder.origin);
  release();
  co_return seq;
}

Result<Share> Tables::share_of(const command::Create& create) const {
  Share share{.tables = 1};
  for (const event::Seated& seat : create.seats) {
    const Ai* ai = std::get_if<Ai>(&seat.occupant);
    if (ai == nullptr) continue;
    TRY(require_engine(settings_.engines, ai->engine, game::rules_for(create.setup).id));
    ++share.ai_seats;
  }
  if (share.ai_seats > 0 && share.ai_seats == std::ssize(create.seats)) {
    const auto game = game::start(create.setup);
    if (game && std::ssize((*game)->seats()) == share.ai_seats) share.ai_tables = 1;
  }
  return share;
}

}  // namespace sixfold::server
