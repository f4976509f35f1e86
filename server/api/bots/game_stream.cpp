#include <algorithm>

#include <boost/json/serialize.hpp>

#include "server/bots/shapes.hpp"
#include "server/bots/streams.hpp"
#include "server/bots/table_stream.hpp"

namespace sixfold::server::bots {
namespace {

/// A bot takes each state for a reason to think, so it gets none that says nothing new.
bool changes_state(const Event& event) {
  return !std::holds_alternative<event::PresenceSet>(event.body) &&
         !std::holds_alternative<event::Hinted>(event.body) &&
         !std::holds_alternative<event::AutoClaimSet>(event.body);
}

class GameStream final : public TableStream {
 public:
  GameStream(const Call& call, TableId id, std::vector<sql::Player> players)
      : TableStream(call, std::move(id)), players_(std::move(players)) {}

 private:
  void stop() override {
    TableStream::stop();
    chat_ = {};
  }

  void on_table(const Table& table) override {
    const Seat* own = table.seat_of(account());
    if (own == nullptr) return end();
    if (std::exchange(introduced_, true)) {
      send(game_state(table, *own, now()));
    } else {
      send(game_full(table, *own, players_, now()));
      chat_ = services().chat.follow(account().id, {.id = id()},
                                     [this](auto& /*room*/, const ChatLine& line) { hear(line); });
    }
    if (!table.live()) return end();
    for (const Seat& seat : table.seats()) {
      if (&seat != own && seat.presence != Presence::here) send(opponent_gone(table, seat, now()));
    }
  }

  void on_events(const Table& table, std::span<const Event> events) override {
    const Seat& own = *table.seat_of(account());
    if (std::ranges::any_of(events, changes_state)) send(game_state(table, own, now()));
    if (!table.live()) return end();
    for (const Event& event : events) {
      const auto* set = std::get_if<event::PresenceSet>(&event.body);
      if (set == nullptr || set->side == own.side) continue;
      send(opponent_gone(table, *table.seat(set->side), now()));
    }
  }

  void hear(const ChatLine& line) {
    send({{"type", "chatLine"},
          {"room", "player"},
          {"username", line.author.name},
          {"text", line.text}});
  }

  void send(const json::object& line) { write(json::serialize(line)); }

  std::vector<sql::Player> players_;
  Subscription chat_;
  bool introduced_ = false;
};

}  // namespace

net::Answer game_stream(const Call& call, TableId id, std::vector<sql::Player> players) {
  return std::make_shared<GameStream>(call, std::move(id), std::move(players))->answer();
}

}  // namespace sixfold::server::bots
