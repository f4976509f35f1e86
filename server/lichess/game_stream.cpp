#include <algorithm>

#include <boost/json/serialize.hpp>

#include "server/lichess/shapes.hpp"
#include "server/lichess/streams.hpp"
#include "server/lichess/table_stream.hpp"

namespace sixfold::server::bots {
namespace {

/// A bot takes each state for a reason to think, so it gets none that says nothing new.
bool changes_state(const Event& event) {
  return !std::holds_alternative<event::PresenceSet>(event.body) &&
         !std::holds_alternative<event::Hinted>(event.body) &&
         !std::holds_alternative<event::AccountChanged>(event.body) &&
         !std::holds_alternative<event::AutoClaimSet>(event.body);
}

class GameStream final : public TableStream {
 public:
  GameStream(const Call& call, TableId id, std::vector<Player> players)
      : TableStream(call, std::move(id)), players_(std::move(players)) {}

 private:
  void stop() override {
    TableStream::stop();
    chat_ = {};
    team_chat_ = {};
  }

  void on_table(const Table& table) override {
    const Seat* own = table.seat_of(account());
    if (own == nullptr) return end();
    if (std::exchange(introduced_, true)) {
      send(game_state(table, *own, now()));
    } else {
      send(game_full(table, *own, players_, now()));
      chat_ = follow_chat(ChatId::Kind::table, "player");
      if (table.team_of(own->side)) team_chat_ = follow_chat(ChatId::Kind::team, "team");
    }
    if (!table.live()) return end();
    for (const Seat& seat : table.seats()) {
      if (seat.presence != Presence::here) tell_presence(table, *own, seat);
    }
  }

  void on_events(const Table& table, std::span<const Event> events) override {
    // A guest may have logged in, and taken its seat along.
    if (table.seat_of(account()) == nullptr) return end();
    const Seat& own = *table.seat_of(account());
    if (std::ranges::any_of(events, changes_state)) send(game_state(table, own, now()));
    if (!table.live()) return end();
    for (const Event& event : events) {
      const auto* set = std::get_if<event::PresenceSet>(&event.body);
      if (set != nullptr) tell_presence(table, own, *table.seat(set->side));
    }
  }

  void tell_presence(const Table& table, const Seat& own, const Seat& seat) {
    if (&seat != &own && !table.allied(own.side, seat.side))
      send(opponent_gone(table, seat, now()));
  }

  Subscription follow_chat(ChatId::Kind kind, std::string_view shown_room) {
    const auto hear = [this, shown_room](const std::string& /*room*/, const ChatLine& line) {
      send({{"type", "chatLine"},
            {"room", shown_room},
            {"username", line.author.name},
            {"text", line.text}});
    };
    return services().chat.follow(account().id, {kind, id()}, hear);
  }

  void send(const json::object& line) { write(json::serialize(line)); }

  std::vector<Player> players_;
  Subscription chat_;
  Subscription team_chat_;
  bool introduced_ = false;
};

}  // namespace

net::Answer game_stream(const Call& call, TableId id, std::vector<Player> players) {
  return std::make_shared<GameStream>(call, std::move(id), std::move(players))->answer();
}

}  // namespace sixfold::server::bots
