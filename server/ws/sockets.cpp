#include "server/ws/sockets.hpp"

#include "server/accounts/sessions.hpp"
#include "server/http/router.hpp"
#include "server/lobby/seeks.hpp"
#include "server/lobby/turns.hpp"
#include "server/people/presence.hpp"
#include "server/runtime/log.hpp"
#include "server/tournaments/tournament_feed.hpp"
#include "server/ws/client_message.hpp"
#include "server/ws/server_message.hpp"

namespace sixfold::server {
namespace {

/// A message that finds this many unanswered is refused.
constexpr int max_unanswered = 64;

/// A socket is closed when this many more of its messages have been over a rate than within it.
constexpr int max_excess = 200;

template <class... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};

}  // namespace

/// One WebSocket of one account. Every message gets exactly one ack or error.
class Sockets::Client final : public net::SocketHandler,
                              public std::enable_shared_from_this<Client> {
 public:
  Client(Sockets& sockets, const Call& call)
      : sockets_(sockets),
        caller_(call.caller),
        wants_heartbeat_(call.parameter("heartbeat").value_or(std::nullopt) == "true") {}
  ~Client() override { subscriber_.detach(); }

  static Reply open(const Call& call, Sockets& sockets) {
    if (call.request.wants_socket) co_return std::make_shared<Client>(sockets, call);
    co_return refusal(call.request, 426, "upgrade-required", "this address takes a WebSocket",
                      {{"Upgrade", "websocket"}});
  }

  void on_open(net::Socket& socket) override {
    socket_ = &socket;
    caller_.round_trip = 0;
    account_allowance_ = sockets_.by_account_.hold(caller_.account().id);
    address_allowance_ = sockets_.by_address_.hold(caller_.address);
    const Tables& tables = sockets_.features_.tables;
    socket.send(net::share(hello_text(*caller_.session, tables.rules(), tables.engines())));
    sockets_.open_.insert(&socket);
    if (!sockets_.available_) socket.send(net::share(status_text(false)));
    if (sockets_.announcement_) socket.send(sockets_.announcement_);
    if (sockets_.stopped_) close(Subscriber::Close::restart);
    sockets_.features_.sessions.hold(caller_, subscriber_);
    sockets_.features_.presence.hold(caller_.account(), subscriber_);
  }

  void on_close() override {
    sockets_.open_.erase(std::exchange(socket_, nullptr));
    subscriber_.detach();
  }

  Task parse(std::string_view text) override {
    const auto rules = sockets_.features_.tables.rules();
    return [this, message = parse_client_message(text, caller_.account(), rules)]() mutable {
      if (!closing_) take(message);
    };
  }

  // A browser hides pings from its page. The heartbeat shows the page that this loop turns, too.
  void on_pong(Millis round_trip) override {
    Millis& mean = caller_.round_trip;
    mean = std::exchange(measured_, true) ? (mean + round_trip) / 2 : round_trip;
    if (wants_heartbeat_) socket_->send(net::share(heartbeat_text(mean)));
  }

 private:
  void take(ClientMessage& message) {
    ++unanswered_;
    const auto within_rate = count_message();
    excess_ = std::max(0, excess_ + (within_rate ? -1 : 1));
    if (excess_ > max_excess) return close_with(net::CloseCode::policy_violation);

    auto& [id, body] = message;
    if (!within_rate) return answer(id, within_rate);
    if (!body) return answer<void>(id, std::unexpected(body.error()));
    if (unanswered_ > max_unanswered) {
      return answer<void>(
          id, refuse(ErrorCode::limit_reached, "too many of your commands await an answer"));
    }
    handle(*id, *body);
  }

  void hear(const News& news) {
    if (news.as<TableLost>() != nullptr) return close(Subscriber::Close::restart);
    if (!news.text) news.text = net::share(news_text(news));
    socket_->send(news.text);
  }

  void close(Subscriber::Close reason) {
    close_with(reason == Subscriber::Close::restart ? net::CloseCode::service_restart
                                                    : net::CloseCode::session_ended);
  }

  void close_with(net::CloseCode code) {
    closing_ = true;
    socket_->close(code);
  }

  Result<void> count_message() {
    const Time moment = now();
    TRY(sockets_.by_socket_.spend(allowance_, moment, "messages on this socket"));
    TRY(sockets_.by_account_.spend(*account_allowance_, moment, "messages from your account"));
    return sockets_.by_address_.spend(*address_allowance_, moment, "messages from your address");
  }

  /// Calls the message's use case, which starts at once, so that messages keep their order.
  void handle(const std::string& id, MessageBody& body) {
    using namespace message;
    const auto& [sessions, tables, lobby, seeks, chat, hints, tournaments, turns, presence] =
        sockets_.features_;
    const auto ack = [&] { answer<void>(id, {}); };
    const auto start = [&](auto work) {
      spawn(sockets_.loop_, await_answer(shared_from_this(), id, std::move(work)));
    };
    const Overloaded use_cases{
        [&](Ping) { ack(); },
        [&](LobbyQuery& query) { answer(id, lobby.watch(caller_, subscriber_, std::move(query))); },
        [&](UnwatchLobby) {
          LobbyFeed::unwatch(subscriber_);
          ack();
        },
        [&](WatchTurns) { answer(id, turns.watch(caller_, subscriber_)); },
        [&](UnwatchTurns) {
          Turns::unwatch(subscriber_);
          ack();
        },
        [&](WatchTable& it) {
          start(tables.watch(caller_, subscriber_, it.table, it.after, it.chances));
        },
        [&](UnwatchTable& it) { start(tables.unwatch(subscriber_, it.table)); },
        [&](command::Create& create) { start(tables.create(caller_, std::move(create), id)); },
        [&](ToTable& it) {
          if (auto* action = std::get_if<command::Act>(&it.command)) {
            auto done = [self = shared_from_this(), id = id, table = it.table](Result<Seq> seq) {
              self->answer(id, seq.transform([&](Seq last) { return Receipt{table, last}; }));
            };
            return tables.act(caller_, it.table, std::move(*action), id, std::move(done));
          }
          const auto* set = std::get_if<command::SetReady>(&it.command);
          start(set != nullptr && set->ready
                    ? tables.get_ready(caller_, subscriber_, it.table, id)
                    : tables.execute(caller_, it.table, std::move(it.command), id));
        },
        [&](Rematch& it) { start(tables.rematch(caller_, it.table, id)); },
        [&](AskHint& it) { start(hints.ask(caller_, it.table, it.request)); },
        [&](Seek& seek) { start(seeks.start(caller_, subscriber_, std::move(seek))); },
        [&](CancelSeek) {
          seeks.cancel(caller_, subscriber_);
          ack();
        },
        [&](JoinChat& it) { start(chat.join(caller_, subscriber_, it.chat)); },
        [&](LeaveChat& it) {
          Chat::leave(subscriber_, it.chat);
          ack();
        },
        [&](WatchTournament& it) {
          start(tournaments.watch(caller_, subscriber_, it.tournament, it.page));
        },
        [&](UnwatchTournament& it) {
          TournamentFeed::unwatch(subscriber_, it.tournament);
          ack();
        },
        [&](Chat::Say& say) {
          say.command_id = id;
          start(chat.say(caller_, std::move(say)));
        }};
    std::visit(use_cases, body);
  }

  /// Keeps the client, and so the use case's Caller, until the answer.
  template <class T>
  static Awaitable<> await_answer(std::shared_ptr<Client> self, std::string id, Awaitable<T> work) {
    Result<T> result = refuse(ErrorCode::unavailable, "the server failed to carry this out");
    try {
      result = co_await std::move(work);
    } catch (const std::exception& error) {
      log::error("a message failed", {{"cause", error.what()}});
    }
    self->answer(std::move(id), result);
    co_return Result<void>();
  }

  template <class T>
  void answer(const std::optional<std::string>& id, const Result<T>& result) {
    --unanswered_;
    if (!result) sockets_.metrics_.count("refusals_total", {protocol_code(result.error())});
    if (socket_ == nullptr) return;
    auto ack = result.transform([&](const auto&... value) { return ack_text(*id, value...); });
    socket_->send(net::share(ack ? *std::move(ack) : refusal_text(id, result.error())));
  }

  Sockets& sockets_;
  Caller caller_;
  Subscriber subscriber_{std::bind_front(&Client::hear, this),
                         std::bind_front(&Client::close, this)};
  Allowance allowance_;
  std::shared_ptr<Allowance> account_allowance_;
  std::shared_ptr<Allowance> address_allowance_;
  net::Socket* socket_ = nullptr;  ///< Null once closed, though answers may still be on their way.
  int unanswered_ = 0;
  int excess_ = 0;
  bool measured_ = false;
  bool closing_ = false;
  bool wants_heartbeat_;
};

// An address may be a school, so its figures are those of 300 people who act at once.
Sockets::Sockets(Loop& loop, Metrics& metrics, Features features, int rate_scale)
    : loop_(loop),
      metrics_(metrics),
      features_(features),
      by_socket_({.burst = 100, .interval = 20}, rate_scale),
      by_account_({.burst = 200, .interval = 10}, rate_scale),
      by_address_({.burst = 3000, .interval = 1}, rate_scale) {}

void Sockets::add_route(Router& router) {
  router.add("GET /api/v1/socket", Access::session, Client::open, *this);
}

void Sockets::set_available(bool available) {
  available_ = available;
  tell_all(net::share(status_text(available)));
}

void Sockets::announce(const std::optional<std::string>& text) {
  const auto message = net::share(announcement_text(text));
  if (text || announcement_) tell_all(message);
  announcement_ = text ? message : nullptr;
}

void Sockets::tell_all(const net::SharedText& text) const {
  for (net::Socket* socket : open_) socket->send(text);
}

}  // namespace sixfold::server
