#include <deque>
#include <map>
#include <ranges>
#include <set>

#include "server/lichess/line_stream.hpp"
#include "server/lichess/streams.hpp"

namespace sixfold::server::lichess {
namespace {

/// The lobby says only that a table has changed. The table itself then shows what is news.
class EventStream final : public LineStream {
 public:
  EventStream(const Call& call, Streams& streams, Tables& tables, Lobby& lobby, Players& players)
      : LineStream(call, streams),
        tables_(tables),
        lobby_(lobby),
        players_(players),
        site_(site_of(call.request)) {}

 private:
  /// The tables that are over are forgotten whenever this many more have been told of.
  static constexpr std::size_t forget_every = 1000;

  /// So many tables share a query for their players' ratings.
  static constexpr std::size_t told_at_once = 50;

  /// What the stream has said of a table.
  struct Told {
    bool challenge = false;
    bool refusal = false;
    bool start = false;
    bool finish = false;
  };

  void on_open(net::Feed& feed) override {
    LineStream::on_open(feed);
    write_blank();
    subscriber().hold("lobby", {},
                      lobby_.follow(account().id, [this](const TableId& id) { note(id); }));
    // Games come first, so that no backlog of challenges delays them.
    for (const TableSummary* table : std::views::reverse(lobby_.tables_of(account()))) {
      note(table->id);
    }
    Summaries invitations;
    std::optional<Cursor> after;
    do {
      const Page page = lobby_.invitations_of(account(), after);
      invitations.append_range(page.tables);
      after = page.next;
    } while (after);
    for (const TableSummary* table : std::views::reverse(invitations)) note(table->id);
  }

  void note(const TableId& id) {
    if (queued_.insert(id).second) changed_.push_back(id);
    if (!std::exchange(reading_, true)) run(tell_changes());
  }

  /// One batch at a time, so that the news keeps its order. After an error the client connects
  /// again, and hears all that stands.
  Awaitable<> tell_changes() {
    co_await sleep_for(0);  // The lobby is in the middle of a change.
    while (!ended() && !changed_.empty()) {
      std::vector<TableId> ids;
      for (; !changed_.empty() && ids.size() < told_at_once; changed_.pop_front()) {
        ids.push_back(changed_.front());
        queued_.erase(ids.back());
      }
      const auto players = co_await players_at(ids, tables_, players_);
      for (const TableId& id : ids) {
        CO_TRY_ASSIGN(const Table* table, co_await tables_.reread(id));
        tell(*table, players ? PlayerList(*players) : PlayerList());
      }
    }
    reading_ = false;
    co_return Result<void>();
  }

  void tell(const Table& table, PlayerList players) {
    if (told_.size() > forget_at_) {
      std::erase_if(told_, [&](const auto& each) {
        return each.first != table.id() && !lobby_.contains(each.first);
      });
      forget_at_ = told_.size() + forget_every;
    }
    Told& told = told_[table.id()];
    const Seat* own = table.seat_of(account());
    if (own != nullptr && table.started()) {
      const json::object game = game_info(table, *own, players, now());
      tell_once(told.start, {{"type", "gameStart"}, {"game", game}});
      if (!table.live()) tell_once(told.finish, {{"type", "gameFinish"}, {"game", game}});
      return;
    }

    const event::Invited* invitation = invitation_for(table, account().id);
    if (invitation == nullptr) return;
    const std::string_view status = challenge_status(table, *invitation);
    json::object news{{"type", "challenge"},
                      {"challenge", challenge(table, *invitation, account(), players, site_)}};
    if (status == "created") {
      news["compat"] = {{"bot", true}, {"board", true}};
      tell_once(told.challenge, news);
    } else if (status != "accepted") {
      news["type"] = status == "declined" ? "challengeDeclined" : "challengeCanceled";
      tell_once(told.refusal, news);
    }
  }

  void tell_once(bool& told, const json::object& news) {
    if (!std::exchange(told, true)) write(news);
  }

  Tables& tables_;
  Lobby& lobby_;
  Players& players_;
  std::string site_;
  std::deque<TableId> changed_;
  std::set<TableId> queued_;  ///< The same ids, of which there may be thousands.
  bool reading_ = false;
  std::map<TableId, Told> told_;
  std::size_t forget_at_ = forget_every;
};

}  // namespace

Reply event_stream(const Call& call, Streams& streams, Tables& tables, Lobby& lobby,
                   Players& players) {
  co_return std::make_shared<EventStream>(call, streams, tables, lobby, players)->answer();
}

}  // namespace sixfold::server::lichess
