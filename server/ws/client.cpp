#include "server/ws/client.hpp"

#include "engine-core/table/decide.hpp"
#include "server/app/legacy_store.hpp"
#include "server/runtime/secrets.hpp"
#include "server/seats/hints.hpp"
#include "server/ws/server_message.hpp"

namespace sixfold::server {

Client::Client(const Services& services, Session session, std::string address)
    : services_(services),
      session_(std::move(session)),
      address_(std::move(address)),
      socket_id_(std::to_string(random_number())) {}

void Client::on_open(net::Socket& socket) {
  socket_ = &socket;
  socket.send(net::share(hello_text(session_.account, services_.rules, services_.engines)));
  services_.audience.join(socket, session_);
}

void Client::on_close() {
  net::Socket& socket = *std::exchange(socket_, nullptr);
  services_.audience.leave(socket);
  services_.chat.leave_all(socket);
  services_.seekers.leave(socket, session_.account.id);
  undo_ready();
}

void Client::undo_ready() {
  for (const TableId& id : std::exchange(ready_at_, {})) {
    const TableSummary* table = services_.lobby.find(id);
    if (table == nullptr || table->status != Status::waiting) continue;
    services_.doorway.execute(id, {.author = session_.account, .body = command::SetReady{false}},
                              [](const auto& /*result*/) {});
  }
}

void Client::on_message(std::string_view text) {
  ++unanswered_;
  const auto within_rate = services_.rates.take(socket_id_, session_.account.id, address_);
  excess_ = std::max(0, excess_ + (within_rate ? -1 : 1));
  if (excess_ > max_excess) return socket_->close(net::CloseCode::policy_violation);

  auto [id, body] = parse_client_message(text, session_.account, services_.rules);
  const auto allowed =
      within_rate.and_then([&] { return body.and_then([&](auto& it) { return authorise(it); }); });
  if (!allowed) return answer(id, std::unexpected(allowed.error()));
  std::visit([&](auto& message) { handle(*id, std::move(message)); }, *body);
}

Result<void> Client::authorise(const MessageBody& message) {
  using namespace message;
  if (unanswered_ > max_unanswered) {
    return refuse(ErrorCode::limit_reached, "too many of your commands await an answer");
  }
  if (!session_.scopes.play &&
      is_one_of<CreateTable, ToTable, Rematch, AskHint, StartSeek>(message)) {
    return refuse(ErrorCode::not_allowed, "this token lacks the scope 'play'");
  }
  if (!session_.scopes.chat && is_one_of<JoinChat, Say>(message)) {
    return refuse(ErrorCode::not_allowed, "this token lacks the scope 'chat'");
  }
  if (const auto* to = std::get_if<ToTable>(&message);
      to && !services_.directory.holds(to->table)) {
    return services_.rates.take_load(session_.account.id);
  }
  return services_.rates.take(message, session_.account.id, address_);
}

void Client::handle(Id id, message::Ping /*ping*/) { answer(id, ack_text(id)); }

void Client::handle(Id id, message::WatchLobby watch) {
  services_.audience.watch_lobby(*socket_, std::move(watch.query));
  answer(id, ack_text(id));
}

void Client::handle(Id id, message::UnwatchLobby /*unwatch*/) {
  services_.audience.unwatch_lobby(*socket_);
  answer(id, ack_text(id));
}

void Client::handle(Id id, const message::WatchTable& watch) {
  services_.directory.read(
      watch.table, [this, after = watch.after, done = answerer(id)](const auto& table) mutable {
        if (socket_ == nullptr) return;
        done(table.and_then(
            [&](auto* found) { return services_.audience.watch(*socket_, *found, after); }));
      });
}

void Client::handle(Id id, const message::UnwatchTable& unwatch) {
  auto finish = [this, table = unwatch.table,
                 done = answerer(id)](const auto&... /*table*/) mutable {
    if (socket_ != nullptr) services_.audience.unwatch(*socket_, table);
    done({});
  };
  if (!services_.directory.holds(unwatch.table)) return finish();
  // Through the table's mailbox, so that it cannot overtake a watch that is waiting there.
  services_.directory.read(unwatch.table, std::move(finish));
}

void Client::handle(Id id, message::CreateTable create) {
  create.create.seed = random_number();
  create.create.origin = origin_of(address_);
  // A resend finds the same table, and without the token nobody can guess a private one.
  execute(id, digest_text(session_.token + ":" + id, table_id_length), std::move(create.create));
}

void Client::handle(Id id, message::ToTable message) {
  const auto* set = std::get_if<command::SetReady>(&message.command);
  if (set == nullptr || !set->ready) return execute(id, message.table, std::move(message.command));
  execute(id, message.table, *set, [this, table = message.table] {
    std::erase_if(ready_at_, [&](const TableId& each) { return !services_.lobby.contains(each); });
    ready_at_.insert(table);
    if (socket_ == nullptr) undo_ready();
  });
}

void Client::handle(Id id, const message::Rematch& rematch) {
  services_.directory.read(rematch.table, [this, self = shared_from_this(), id = id,
                                           old = rematch.table](const auto& table) {
    auto create = table.and_then([&](auto* found) { return rematch_of(*found, session_.account); });
    if (!create) return answer(id, std::unexpected(create.error()));
    create->origin = origin_of(address_);
    join_rematch(id, old, *std::move(create), 0);
  });
}

void Client::join_rematch(Id id, const TableId& old, command::Create create, int offer) {
  if (offer == max_rematch_offers) {
    return answer(id, refuse(ErrorCode::limit_reached,
                             "this game has had too many offers of a rematch: send a challenge"));
  }
  // Players who ask at the same moment meet at one table.
  const std::string number = offer == 0 ? "" : ":" + std::to_string(offer);
  const TableId next = digest_text("rematch:" + old + number, table_id_length);
  services_.directory.read(next, [this, self = shared_from_this(), id = id, old = old, next = next,
                                  create = std::move(create), offer](const auto& table) mutable {
    if (table && (*table)->status() == Status::closed) {
      const auto resent = (*table)->result_of(Command{.author = session_.account, .id = id}.key());
      if (resent) return answer(id, ack_text(id, next, *resent));
      return join_rematch(id, old, std::move(create), offer + 1);
    }
    execute(id, next, std::move(create),
            [this, old, next] { services_.audience.offer_rematch({old, next, session_.account}); });
  });
}

void Client::handle(Id id, const message::AskHint& ask) {
  spawn(services_.loop,
        legacy_then(services_.hints.ask({session_, address_}, ask.table, ask.request),
                    [self = shared_from_this(), id = id](const Result<Hint>& given) {
                      self->answer(id, given.transform([&](auto& it) { return ack_text(id, it); }));
                    }));
}

void Client::handle(Id id, message::StartSeek start) {
  start.seek.table.origin = origin_of(address_);
  services_.seekers.start(*socket_, std::move(start.seek), answerer(id));
}

void Client::handle(Id id, message::CancelSeek /*cancel*/) {
  services_.seekers.cancel(*socket_, session_.account.id);
  answer(id, ack_text(id));
}

void Client::handle(Id id, const message::JoinChat& join) {
  services_.chat.join(*socket_, session_.account, join.chat, answerer(id));
}

void Client::handle(Id id, const message::LeaveChat& leave) {
  services_.chat.leave(*socket_, leave.chat);
  answer(id, ack_text(id));
}

void Client::handle(Id id, message::Say say) {
  services_.chat.say(session_.account, say.chat, std::move(say.text),
                     session_.account.id + ":" + id, answerer(id));
}

void Client::execute(Id id, const TableId& table, CommandBody body, Task on_success) {
  services_.doorway.execute(
      table,
      {.author = session_.account,
       .id = id,
       .body = std::move(body),
       .round_trip = socket_ != nullptr ? socket_->round_trip() : 0},
      [self = shared_from_this(), id = id, table = table,
       on_success = std::move(on_success)](const Result<Seq>& result) mutable {
        if (result) on_success();
        self->answer(id, result.transform([&](Seq seq) { return ack_text(id, table, seq); }));
      });
}

std::move_only_function<void(Result<void>)> Client::answerer(Id id) {
  return [self = shared_from_this(), id = id](const Result<void>& result) {
    self->answer(id, result.transform([&] { return ack_text(id); }));
  };
}

void Client::answer(const std::optional<std::string>& id, Result<std::string> ack) {
  --unanswered_;
  if (!ack) services_.metrics.count_refusal(ack.error().code_name());
  if (socket_ == nullptr) return;
  socket_->send(net::share(ack ? *std::move(ack) : refusal_text(id, ack.error())));
}

}  // namespace sixfold::server
