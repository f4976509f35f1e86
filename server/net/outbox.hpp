#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "server/net/http.hpp"
#include "server/net/stream.hpp"

namespace sixfold::server::net {

class Dispatcher;

/// What waits to go out on a WebSocket or a streamed response. It is written once the loop has
/// done the work in hand, so that an update and its acknowledgement leave together.
class Outbox : public std::enable_shared_from_this<Outbox> {
 public:
  explicit Outbox(Stream stream);
  virtual ~Outbox() = default;

 protected:
  /// Past the bound, it drops the connection.
  void push(SharedText text);

  /// Has the stream flushed soon, for what was staged on it directly.
  void wake();

  /// Takes no more, and calls `finish` once the rest has gone.
  void seal();
  [[nodiscard]] bool sealed() const { return sealed_; }

  /// Closes the connection at once.
  void drop();

  [[nodiscard]] Stream& stream() { return stream_; }

 private:
  friend class Dispatcher;

  /// Stages one text on the stream, in the protocol's framing.
  virtual void frame(std::string_view text) = 0;
  virtual void finish() = 0;

  void write();

  Stream stream_;
  Dispatcher& dispatcher_;
  std::deque<SharedText> queue_;
  std::size_t queued_bytes_ = 0;
  bool due_ = false;       ///< It is among the dispatcher's next writes.
  bool in_crowd_ = false;  ///< It waits for its turn in a crowd.
  bool blocked_ = false;   ///< It waits for the peer to read.
  bool sealed_ = false;
  bool finished_ = false;
};

}  // namespace sixfold::server::net
