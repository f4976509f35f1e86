// The streams about one table: of a game, and of a challenge.
#include <algorithm>

#include "server/chat/chat.hpp"
#include "server/lichess/line_stream.hpp"
#include "server/lichess/streams.hpp"

namespace sixfold::server::lichess {
namespace {

/// It stays open while the table moves to another node, since Lichess's clients take its end for
/// the game's.
class TableStream : public LineStream {
 public:
  TableStream(const Call& call, Streams& streams, Tables& tables, TableId id)
      : LineStream(call, streams), tables_(tables), id_(std::move(id)) {}

 protected:
  /// A `first` update comes at the start, and after any gap in the table's events.
  virtual void on_update(const TableUpdate& update) = 0;

  void hear(const News& news) override {
    if (const auto* update = news.as<TableUpdate>()) on_update(*update);
    if (news.as<TableLost>() != nullptr) run(follow(true));
  }

  Awaitable<> execute(CommandBody body) {
    CO_TRY(co_await tables_.execute(caller(), id_, std::move(body)));
    co_return Result<void>();
  }

 private:
  static constexpr Millis retry_pause = 250;
  static constexpr int max_retries = 120;

  void on_open(net::Feed& feed) override {
    LineStream::on_open(feed);
    run(follow(false));
  }

  Awaitable<> follow(bool lost) {
    for (int retries = lost ? 1 : 0; retries <= max_retries; ++retries) {
      if (retries > 0) co_await sleep_for(retry_pause);
      const auto table = co_await tables_.reread(id_);
      if (ended()) break;
      if (table) co_return tables_.follow(caller(), subscriber(), **table);
    }
    co_return unavailable();
  }

  Tables& tables_;
  TableId id_;
};

/// A bot takes each state for a reason to search, so it gets none that says nothing new.
bool changes_state(const Event& event) {
  return !std::holds_alternative<event::PresenceSet>(event.body) &&
         !std::holds_alternative<event::Hinted>(event.body) &&
         !std::holds_alternative<event::AccountChanged>(event.body) &&
         !std::holds_alternative<event::AutoClaimSet>(event.body);
}

class GameStream final : public TableStream {
 public:
  GameStream(const Call& call, Streams& streams, Tables& tables, Chat& chat,
             std::vector<Player> players)
      : TableStream(call, streams, tables, call.path.at("id")),
        chat_(chat),
        players_(std::move(players)) {}

 private:
  void hear(const News& news) override {
    const auto* said = news.as<ChatLines>();
    if (said == nullptr) return TableStream::hear(news);
    for (const ChatLine& line : said->lines) {
      write({{"type", "chatLine"},
             {"room", said->chat.kind == ChatId::Kind::team ? "team" : "player"},
             {"username", line.author.name},
             {"text", line.text}});
    }
  }

  void on_update(const TableUpdate& update) override {
    const Table& table = update.table;
    const Seat* own = table.seat_of(account());
    // A guest may have logged in, and taken its seat along.
    if (own == nullptr) return end();
    if (!std::exchange(introduced_, true)) {
      write(game_full(table, *own, players_, now()));
      chat_.follow(caller(), subscriber(), {ChatId::Kind::table, table.id()});
      if (table.team_of(own->side)) {
        chat_.follow(caller(), subscriber(), {ChatId::Kind::team, table.id()});
      }
    } else if (update.first || std::ranges::any_of(update.events, changes_state)) {
      write(game_state(table, *own, now()));
    }
    if (!table.live()) return end();
    for (const Seat& seat : table.seats()) {
      const bool rival = &seat != own && !table.allied(own->side, seat.side);
      if (rival && tells_presence(update, seat)) write(opponent_gone(table, seat, now()));
    }
  }

  static bool tells_presence(const TableUpdate& update, const Seat& seat) {
    if (update.first) return seat.presence != Presence::here;
    return std::ranges::any_of(update.events, [&](const Event& event) {
      const auto* set = std::get_if<event::PresenceSet>(&event.body);
      return set != nullptr && set->side == seat.side;
    });
  }

  Chat& chat_;
  std::vector<Player> players_;
  bool introduced_ = false;
};

class ChallengeStream final : public TableStream {
 public:
  using TableStream::TableStream;

 private:
  void on_update(const TableUpdate& update) override {
    const auto status = challenge_status(update.table, *invitation_for(update.table, account().id));
    if (status == "created") return;
    answered_ = true;
    write({{"done", status}});
    end();
  }

  void on_close() override {
    TableStream::on_close();
    if (!answered_) run(execute(command::Close{}));
  }

  bool answered_ = false;
};

}  // namespace

net::Answer game_stream(const Call& call, Streams& streams, Tables& tables, Chat& chat,
                        std::vector<Player> players) {
  return std::make_shared<GameStream>(call, streams, tables, chat, std::move(players))->answer();
}

net::Answer challenge_stream(const Call& call, Streams& streams, Tables& tables, TableId id,
                             const json::object& challenge) {
  const auto stream = std::make_shared<ChallengeStream>(call, streams, tables, std::move(id));
  stream->write(challenge);
  return stream->answer();
}

}  // namespace sixfold::server::lichess
