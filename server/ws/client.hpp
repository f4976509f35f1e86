#pragma once

#include <memory>

#include "server/ws/client_message.hpp"
#include "server/ws/sockets.hpp"

namespace sixfold::server {

/// One WebSocket of one account. Every message gets exactly one ack or error.
class Client final : public net::SocketHandler, public std::enable_shared_from_this<Client> {
 public:
  /// A message that finds this many unanswered is refused.
  static constexpr int max_unanswered = 64;

  /// A socket is closed when this many more of its messages have been over a rate than within it.
  static constexpr int max_excess = 200;

  Client(Sockets& sockets, Caller caller);
  ~Client() override { subscriber_.detach(); }

  void on_open(net::Socket& socket) override;
  void on_message(std::string_view text) override;
  void on_close() override;

 private:
  void hear(const News& news);
  void close(Subscriber::Close reason);
  Result<void> count_message();

  /// Calls the message's use case, which starts at once, so that messages keep their order.
  void handle(const std::string& id, MessageBody body);

  /// Keeps the client, and so the use case's Caller, until the answer.
  template <class T>
  static Awaitable<> await_answer(std::shared_ptr<Client> self, std::string id, Awaitable<T> work);

  template <class T>
  void answer(const std::optional<std::string>& id, const Result<T>& result);

  Sockets& sockets_;
  Caller caller_;
  Subscriber subscriber_;
  std::string socket_id_;
  net::Socket* socket_ = nullptr;  ///< Null once closed, though answers may still be on their way.
  int unanswered_ = 0;
  int excess_ = 0;
};

}  // namespace sixfold::server
