#include "server/ws/client.hpp"

#include "server/accounts/sessions.hpp"
#include "server/lobby/seeks.hpp"
#include "server/runtime/secrets.hpp"
#include "server/seats/hints.hpp"
#include "server/ws/server_message.hpp"

namespace sixfold::server {
namespace {

template <class... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};

}  // namespace

Client::Client(Sockets& sockets, Caller caller)
    : sockets_(sockets),
      caller_(std::move(caller)),
      subscriber_(std::bind_front(&Client::hear, this), std::bind_front(&Client::close, this)),
      socket_id_(std::to_string(random_number())) {}

void Client::on_open(net::Socket& socket) {
  socket_ = &socket;
  const Tables& tables = sockets_.features_.tables;
  socket.send(net::share(hello_text(caller_.account(), tables.rules(), tables.engines())));
  sockets_.add(socket);
  sockets_.features_.sessions.hold(caller_.session.value(), subscriber_);
}

void Client::on_close() {
  sockets_.remove(*std::exchange(socket_, nullptr));
  subscriber_.detach();
}

void Client::hear(const News& news) {
  if (news.as<TableLost>() != nullptr) return close(Subscriber::Close::restart);
  if (!news.text) news.text = net::share(news_text(news));
  socket_->send(news.text);
}

void Client::close(Subscriber::Close reason) {
  socket_->close(reason == Subscriber::Close::restart ? net::CloseCode::service_restart
                                                      : net::CloseCode::session_ended);
}

void Client::on_message(std::string_view text) {
  ++unanswered_;
  const auto within_rate = count_message();
  excess_ = std::max(0, excess_ + (within_rate ? -1 : 1));
  if (excess_ > max_excess) return socket_->close(net::CloseCode::policy_violation);

  auto [id, body] =
      parse_client_message(text, caller_.account(), sockets_.features_.tables.rules());
  if (!within_rate) return answer(id, within_rate);
  if (!body) return answer<void>(id, std::unexpected(body.error()));
  if (unanswered_ > max_unanswered) {
    return answer<void>(
        id, refuse(ErrorCode::limit_reached, "too many of your commands await an answer"));
  }
  caller_.round_trip = socket_->round_trip();
  handle(*id, *std::move(body));
}

Result<void> Client::count_message() {
  TRY(sockets_.by_socket_.spend(socket_id_, "messages on this socket"));
  TRY(sockets_.by_account_.spend(caller_.account().id, "messages from your account"));
  return sockets_.by_address_.spend(caller_.address, "messages from your address");
}

void Client::handle(const std::string& id, MessageBody body) {
  using namespace message;
  const auto& [sessions, tables, lobby, seeks, chat, hints] = sockets_.features_;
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
      [&](WatchTable& it) { start(tables.watch(caller_, subscriber_, it.table, it.after)); },
      [&](UnwatchTable& it) { start(tables.unwatch(subscriber_, it.table)); },
      [&](command::Create& create) { start(tables.create(caller_, std::move(create), id)); },
      [&](ToTable& it) {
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
      [&](Chat::Say& say) {
        say.command_id = id;
        start(chat.say(caller_, std::move(say)));
      }};
  std::visit(use_cases, body);
}

template <class T>
Awaitable<> Client::await_answer(std::shared_ptr<Client> self, std::string id, Awaitable<T> work) {
  const Result<T> result = co_await std::move(work);
  self->answer(std::move(id), result);
  co_return Result<void>();
}

template <class T>
void Client::answer(const std::optional<std::string>& id, const Result<T>& result) {
  --unanswered_;
  if (!result) sockets_.metrics_.count(Metrics::Counter::refusals, {protocol_code(result.error())});
  if (socket_ == nullptr) return;
  auto ack = result.transform([&](const auto&... value) { return ack_text(*id, value...); });
  socket_->send(net::share(ack ? *std::move(ack) : refusal_text(id, result.error())));
}

}  // namespace sixfold::server
