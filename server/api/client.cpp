#include "server/api/client.hpp"

#include "server/api/server_message.hpp"
#include "server/runtime/secrets.hpp"
#include "sixfold/base/text.hpp"

namespace sixfold::server {

void Client::on_open(net::Socket& socket) {
  socket_ = &socket;
  services_.audience.join(socket, session_);
  socket.send(net::share(hello_text(session_.account, services_.rules)));
}

void Client::on_close() { services_.audience.leave(*std::exchange(socket_, nullptr)); }

void Client::on_message(std::string_view text) {
  auto [id, body] = parse_client_message(text, session_.account, services_.rules);
  if (++unanswered_ > max_unanswered) {
    body = refuse(RefusalCode::limit_reached, "too many of your commands await an answer");
  }
  if (!body) return answer(id, std::unexpected(body.error()));
  std::visit([&](auto& message) { handle(*id, std::move(message)); }, *body);
}

void Client::handle(const std::string& id, message::Ping /*ping*/) { answer(id, ack_text(id)); }

void Client::handle(const std::string& id, message::WatchLobby watch) {
  if (watch.watch) {
    services_.audience.watch_lobby(*socket_);
  } else {
    services_.audience.unwatch_lobby(*socket_);
  }
  answer(id, ack_text(id));
}

void Client::handle(const std::string& id, const message::WatchTable& watch) {
  services_.directory.read(
      watch.table, [self = shared_from_this(), id = id, after = watch.after](const auto& table) {
        if (self->socket_ == nullptr) return;
        const auto watching = table.and_then([&](const Table* found) {
          return self->services_.audience.watch(*self->socket_, *found, after);
        });
        self->answer(id, watching.transform([&] { return ack_text(id); }));
      });
}

void Client::handle(const std::string& id, const message::UnwatchTable& unwatch) {
  // Through the table's mailbox, so that it cannot overtake a watch that is waiting there.
  services_.directory.read(unwatch.table, [self = shared_from_this(), id = id,
                                           table = unwatch.table](const auto& /*table*/) {
    if (self->socket_ == nullptr) return;
    self->services_.audience.unwatch(*self->socket_, table);
    self->answer(id, ack_text(id));
  });
}

void Client::handle(const std::string& id, message::CreateTable create) {
  // A resend finds the same table, and without the token nobody can guess a private one.
  const TableId table = digest_text(session_.token + ":" + id, table_id_length);
  if (auto room = services_.lobby.reserve(table, session_.account); !room) {
    return answer(id, std::unexpected(room.error()));
  }
  game::Setup& setup = create.create.setup;
  if (trim(setup.position).empty()) setup.position = game::draw_start(setup.rules, random_number());

  services_.directory.execute(
      table, {.author = session_.account, .id = id, .body = std::move(create.create)},
      [self = shared_from_this(), id = id, table = table](const auto& result) {
        self->services_.lobby.release(table, self->session_.account);
        self->answer(id, table, result);
      });
}

void Client::handle(const std::string& id, message::ToTable message) {
  services_.directory.execute(
      message.table, {.author = session_.account, .id = id, .body = std::move(message.command)},
      [self = shared_from_this(), id = id, table = message.table](const auto& result) {
        self->answer(id, table, result);
      });
}

void Client::answer(const std::string& id, const TableId& table, const Refusable<Seq>& result) {
  answer(id, result.transform([&](Seq seq) { return ack_text(id, table, seq); }));
}

void Client::answer(const std::optional<std::string>& id, Refusable<std::string> ack) {
  --unanswered_;
  if (!ack) services_.metrics.count_refusal(ack.error().code_name());
  if (socket_ == nullptr) return;
  socket_->send(net::share(ack ? *std::move(ack) : refusal_text(id, ack.error())));
}

}  // namespace sixfold::server
