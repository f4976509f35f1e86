#pragma once

#include <memory>

#include "server/accounts/session.hpp"
#include "server/api/client_message.hpp"
#include "server/api/services.hpp"

namespace sixfold::server {

/// One WebSocket of one account. Every message gets exactly one ack or error.
class Client final : public net::SocketHandler, public std::enable_shared_from_this<Client> {
 public:
  /// A message that finds this many unanswered is refused.
  static constexpr int max_unanswered = 64;

  Client(const Services& services, Session session, std::string address)
      : services_(services), session_(std::move(session)), address_(std::move(address)) {}

  void on_open(net::Socket& socket) override;
  void on_message(std::string_view text) override;
  void on_close() override;

 private:
  void handle(const std::string& id, message::Ping ping);
  void handle(const std::string& id, message::WatchLobby watch);
  void handle(const std::string& id, const message::WatchTable& watch);
  void handle(const std::string& id, const message::UnwatchTable& unwatch);
  void handle(const std::string& id, message::CreateTable create);
  void handle(const std::string& id, message::ToTable message);

  void answer(const std::optional<std::string>& id, Refusable<std::string> ack);
  void answer(const std::string& id, const TableId& table, const Refusable<Seq>& result);

  const Services& services_;
  Session session_;
  std::string address_;
  net::Socket* socket_ = nullptr;  ///< Null once closed, though answers may still be on their way.
  int unanswered_ = 0;
};

}  // namespace sixfold::server
