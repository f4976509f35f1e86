#pragma once

#include <memory>

#include "server/accounts/session.hpp"
#include "server/app/services.hpp"
#include "server/ws/client_message.hpp"

namespace sixfold::server {

/// One WebSocket of one account. Every message gets exactly one ack or error.
class Client final : public net::SocketHandler, public std::enable_shared_from_this<Client> {
 public:
  /// A message that finds this many unanswered is refused.
  static constexpr int max_unanswered = 64;

  /// A socket is closed when this many more of its messages have been over a rate than within it.
  static constexpr int max_excess = 200;

  /// The rematches of one game that can be opened, each after the one before has closed.
  static constexpr int max_rematch_offers = 20;

  Client(const Services& services, Session session, std::string address);

  void on_open(net::Socket& socket) override;
  void on_message(std::string_view text) override;
  void on_close() override;

 private:
  using Id = const std::string&;

  Result<void> authorise(const MessageBody& message);

  void handle(Id id, message::Ping ping);
  void handle(Id id, message::WatchLobby watch);
  void handle(Id id, message::UnwatchLobby unwatch);
  void handle(Id id, const message::WatchTable& watch);
  void handle(Id id, const message::UnwatchTable& unwatch);
  void handle(Id id, message::CreateTable create);
  void handle(Id id, message::ToTable message);
  void handle(Id id, const message::Rematch& rematch);
  void handle(Id id, const message::AskHint& ask);
  void handle(Id id, message::StartSeek start);
  void handle(Id id, message::CancelSeek cancel);
  void handle(Id id, const message::JoinChat& join);
  void handle(Id id, const message::LeaveChat& leave);
  void handle(Id id, message::Say say);

  /// Takes a seat at the first of the game's rematches, from number `offer` on, that is not closed.
  void join_rematch(Id id, const TableId& old, command::Create create, int offer);

  /// Takes back what this socket has said of being ready, once it has closed.
  void undo_ready();

  /// Sends a command to a table in this account's name, and answers with how it went.
  void execute(Id id, const TableId& table, CommandBody body, Task on_success = [] {});

  /// What answers the message with this id, whenever it is called.
  std::move_only_function<void(Result<void>)> answerer(Id id);
  void answer(const std::optional<std::string>& id, Result<std::string> ack);

  const Services& services_;
  Session session_;
  std::string address_;
  std::string socket_id_;
  net::Socket* socket_ = nullptr;  ///< Null once closed, though answers may still be on their way.
  std::set<TableId> ready_at_;
  int unanswered_ = 0;
  int excess_ = 0;
};

}  // namespace sixfold::server
