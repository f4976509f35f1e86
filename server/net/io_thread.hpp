#pragma once

#include <cstdint>
#include <thread>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/net/batcher.hpp"
#include "server/net/outbox.hpp"
#include "server/runtime/loop.hpp"

namespace sixfold::server::net {

/// A thread that serves connections: their system calls, TLS, framing and parsing. It shares no
/// state with the loop. It hands the loop tasks, and the loop reaches a connection by its handle.
class IoThread {
 public:
  /// Never used twice, so that what is sent to a connection that has ended is dropped.
  using Handle = std::uint64_t;

  struct Order {
    enum class Kind : std::uint8_t { send, send_to_crowd, close, resume_reading };

    Handle to = 0;
    Kind kind = Kind::send;
    CloseCode code = CloseCode::normal;
    SharedText text;
  };

  explicit IoThread(Loop& loop);

  [[nodiscard]] asio::io_context& context() { return context_; }

  /// Serves until the result is destroyed.
  [[nodiscard]] std::jthread start();

  // On this thread.
  Handle add(std::shared_ptr<Outbox> outbox);
  void remove(Handle handle) { outboxes_.erase(handle); }
  void tell_loop(Task task) { tasks_.add(std::move(task)); }

  // On the loop.
  void order(Order order) { orders_.add(std::move(order)); }

 private:
  void carry_out(Order& order);

  asio::io_context context_{1};
  boost::unordered_flat_map<Handle, std::shared_ptr<Outbox>> outboxes_;
  Handle last_handle_ = 0;
  Batcher<Task> tasks_;
  Batcher<Order> orders_;
};

}  // namespace sixfold::server::net
