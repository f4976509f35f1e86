#include <deque>
#include <map>
#include <ranges>
#include <set>

#include <boost/json/serialize.hpp>

#include "server/lichess/line_stream.hpp"
#include "server/lichess/streams.hpp"
#include "server/lichess/table_calls.hpp"

namespace sixfold::server::bots {
namespace {

/// The lobby says only that a table has changed. The table itself then shows what is news.
class EventStream final : public LineStream {
 public:
  explicit EventStream(const Call& call) : LineStream(call), site_(site_of(call.request)) {}

 private:
  /// The tables that are over are forgotten whenever this many more have been told of.
  static constexpr std::size_t forget_every = 1000;

  /// What the stream has said of a table.
  struct Told {
    bool challenge = false;
    bool refusal = false;
    bool start = false;
    bool finish = false;
  };

  void start() override {
    write("");
    following_ = services().lobby.follow(account().id, [this](const TableId& id) { note(id); });
    // Games come first, so that no heap of challenges delays them.
    for (const TableSummary* table : std::views::reverse(services().lobby.tables_of(account()))) {
      note(table->id);
    }
    Tables invitations;
    std::optional<Cursor> after;
    do {
      const Page page = services().lobby.invitations_of(account(), after);
      invitations.append_range(page.tables);
      after = page.next;
    } while (after);
    for (const TableSummary* table : std::views::reverse(invitations)) note(table->id);
  }

  void stop() override { following_ = {}; }

  void note(const TableId& id) {
    if (queued_.insert(id).second) changed_.push_back(id);
    if (!std::exchange(reading_, true)) read_soon();
  }

  void read_soon() {
    backend().desk.loop.post(while_open([this] { read_next(); }));
  }

  /// One table at a time, so that the news keeps its order.
  void read_next() {
    reading_ = !changed_.empty();
    if (!reading_) return;
    const TableId id = changed_.front();
    changed_.pop_front();
    queued_.erase(id);
    services().directory.read(id, while_open([this, id](const Result<const Table*>& table) {
                                // The client connects again, and hears all that stands.
                                if (!table) return end();
                                spawn(backend().desk.loop,
                                      read_players(shared_from_this(), id, accounts_at(**table)));
                              }));
  }

  Awaitable<> read_players(std::shared_ptr<LineStream> /*self*/, TableId id,
                           std::vector<std::string> ids) {
    const auto players = co_await backend().players.find(ids);
    if (is_open()) read_with(id, players.value_or(std::vector<Player>()));
    co_return Result<void>();
  }

  void read_with(const TableId& id, std::vector<Player> players) {
    const auto see = [this, players = std::move(players)](const Result<const Table*>& table) {
      if (!table) return end();
      tell(**table, players);
      read_soon();
    };
    services().directory.read(id, while_open(see));
  }

  void tell(const Table& table, Players players) {
    if (told_.size() > forget_at_) {
      std::erase_if(told_, [&](const auto& each) {
        return each.first != table.id() && !services().lobby.contains(each.first);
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
    if (!std::exchange(told, true)) write(json::serialize(news));
  }

  std::string site_;
  Subscription following_;
  std::deque<TableId> changed_;
  std::set<TableId> queued_;  ///< The same ids, of which there may be thousands.
  bool reading_ = false;
  std::map<TableId, Told> told_;
  std::size_t forget_at_ = forget_every;
};

}  // namespace

net::Answer event_stream(const Call& call) { return std::make_shared<EventStream>(call)->answer(); }

}  // namespace sixfold::server::bots
