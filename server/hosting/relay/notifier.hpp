#pragma once

#include <atomic>
#include <thread>

#include "server/db/connection.hpp"
#include "server/runtime/loop.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/work_queue.hpp"

namespace sixfold::server {

/// The relay's wire: frames travel as PostgreSQL notifications, so nodes need no port, key or
/// route of their own. Frames that have gathered go out in one transaction that writes nothing, so
/// they wait for no disk and hold up no commit of a move.
class Notifier {
 public:
  /// Past this many frames on their way out, or in, more are dropped. The relay makes up for them.
  static constexpr std::size_t max_waiting = 8192;

  using OnFrame = std::function<void(std::string_view frame)>;

  /// Listens from now on. `on_frame` is called on the loop.
  Notifier(Loop& loop, Metrics& metrics, const std::string& address, std::string channel,
           OnFrame on_frame);
  ~Notifier();

  void send(const std::string& channel, std::string frame);

 private:
  struct Notification {
    std::string channel;
    std::string frame;
  };

  void send_until_closed();
  void subscribe();
  void listen_until_closed();
  void deliver(std::vector<std::string> frames);

  Loop& loop_;
  Metrics& metrics_;
  std::string channel_;
  OnFrame on_frame_;
  db::Connection outgoing_;
  db::Connection incoming_;
  WorkQueue<Notification> queue_;
  std::atomic<std::size_t> undelivered_ = 0;
  std::jthread sender_;
  std::jthread listener_;
};

}  // namespace sixfold::server
